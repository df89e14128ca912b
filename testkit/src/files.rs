//! PLY and MSH files as other programs write them.

use crate::Solid;
use std::fmt::Display;
use std::io::Write;

/// How a file stores its numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Encoding {
    Text,
    LittleEndian,
    BigEndian,
}

impl Encoding {
    /// Every encoding.
    pub const ALL: [Self; 3] = [Self::Text, Self::LittleEndian, Self::BigEndian];
}

/// A file under construction.
pub struct Encoder {
    /// What has been written.
    pub bytes: Vec<u8>,
    encoding: Encoding,
}

impl Encoder {
    /// An empty file.
    pub fn new(encoding: Encoding) -> Self {
        Self { bytes: Vec::new(), encoding }
    }

    /// The header of a PLY file, with `declarations` between its format and its end.
    pub fn ply(encoding: Encoding, declarations: &str) -> Self {
        let format = ["ascii", "binary_little_endian", "binary_big_endian"][encoding as usize];
        let header = format!("ply\nformat {format} 1.0\n{declarations}\nend_header\n");
        Self { bytes: header.into_bytes(), encoding }
    }

    /// Adds text, whatever the encoding.
    pub fn text(&mut self, text: impl Display) -> &mut Self {
        write!(self.bytes, "{text}").expect("a vector takes any bytes");
        self
    }

    /// Adds numbers of their own type.
    pub fn put<T: bytemuck::Pod + Display>(&mut self, numbers: &[T]) -> &mut Self {
        let is_swapped = (self.encoding == Encoding::BigEndian) != cfg!(target_endian = "big");
        for number in numbers {
            let bytes = bytemuck::bytes_of(number);
            match self.encoding {
                Encoding::Text => _ = self.text(number).text(' '),
                _ if is_swapped => self.bytes.extend(bytes.iter().rev()),
                _ => self.bytes.extend(bytes),
            }
        }
        self
    }

    /// Ends a record.
    pub fn end(&mut self) -> &mut Self {
        if self.encoding == Encoding::Text {
            self.bytes.pop_if(|last| *last == b' ');
            self.text('\n');
        }
        self
    }

    /// Ends an MSH section.
    pub fn close(&mut self, section: &str) -> &mut Self {
        let gap =
            if self.bytes.ends_with(b"\n") && self.encoding == Encoding::Text { "" } else { "\n" };
        self.text(format_args!("{gap}$End{section}\n"))
    }

    /// The start of an MSH file, which names the physical group 7 "body".
    pub fn msh(version: &str, encoding: Encoding) -> Self {
        let (mut file, is_binary) = (Self::new(encoding), encoding != Encoding::Text);
        file.text(format_args!("$MeshFormat\n{version} {} 8\n", u8::from(is_binary)));
        file.put(&[1i32][..is_binary.into()]).close("MeshFormat");
        file.text("$PhysicalNames\n1\n3 7 \"body\"\n$EndPhysicalNames\n");
        file
    }
}

impl Solid {
    /// As MSH 2.2, in the group "body" and the entity 3. `tag` numbers each vertex.
    pub fn msh_2(&self, encoding: Encoding, tag: impl Fn(u32) -> u32) -> Vec<u8> {
        let (mut file, count) = (Encoder::msh("2.2", encoding), self.tetrahedra.len() as u32);
        file.text(format_args!("$Nodes\n{}\n", self.positions.len()));
        for (position, vertex) in self.positions.iter().zip(0..) {
            file.put(&[tag(vertex)]).put(position).end();
        }
        file.close("Nodes").text(format_args!("$Elements\n{count}\n"));
        let (run, each): (&[u32], &[u32]) =
            if encoding == Encoding::Text { (&[], &[4, 2]) } else { (&[4, count, 2], &[]) };
        file.put(run);
        for (tetrahedron, number) in self.tetrahedra.iter().zip(1u32..) {
            file.put(&[number]).put(each).put(&[7, 3]).put(&tetrahedron.map(&tag)).end();
        }
        file.close("Elements");
        file.bytes
    }

    /// The same as MSH 4.1.
    pub fn msh_4(&self, encoding: Encoding, tag: impl Fn(u32) -> u32) -> Vec<u8> {
        let (mut file, tag) = (Encoder::msh("4.1", encoding), |vertex| u64::from(tag(vertex)));
        file.text("$Entities\n").put(&[0u64, 0, 0, 1]).end();
        file.put(&[3]).put(&[0.0; 6]).put(&[1u64]).put(&[7]).put(&[0u64]).end().close("Entities");
        let tags: Vec<u64> = (0..self.positions.len() as u32).map(tag).collect();
        let range = [tags.iter().min(), tags.iter().max()].map(|tag| *tag.unwrap_or(&0));
        let (nodes, cells) = (tags.len() as u64, self.tetrahedra.len() as u64);
        file.text("$Nodes\n").put(&[1, nodes]).put(&range).end();
        file.put(&[3, 3, 0]).put(&[nodes]).end();
        tags.iter().for_each(|&tag| _ = file.put(&[tag]).end());
        self.positions.iter().for_each(|position| _ = file.put(position).end());
        file.close("Nodes").text("$Elements\n").put(&[1, cells, 1, cells]).end();
        file.put(&[3, 3, 4]).put(&[cells]).end();
        for (tetrahedron, number) in self.tetrahedra.iter().zip(1u64..) {
            file.put(&[number]).put(&tetrahedron.map(tag)).end();
        }
        file.close("Elements");
        file.bytes
    }
}
