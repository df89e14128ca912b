//! What holds for every command.

use crate::desk::{Desk, HEWN, cube, obj};
use hewn_testkit::shapes;
use std::process::Command;

#[test]
fn the_output_may_be_the_input() {
    let desk = Desk::with("cube.obj", cube());
    desk.run("convert cube.obj cube.obj --scale 2");
    assert_eq!(desk.info("cube.obj")["volume"], 8.0);
    assert_eq!(desk.list(""), ["cube.obj"]);
}

#[test]
fn refused_input_gives_1_names_its_line_and_keeps_the_old_output() {
    let desk = Desk::with("bad.obj", "v 0 0 0\nv 1 0 0\nv 0 nan 0\nf 1 2 3\n");
    desk.write("old.obj", "old");
    desk.write("old.svg", "old");
    for arguments in ["convert bad.obj old.obj", "view bad.obj old.svg", "sheet bad.obj new"] {
        assert!(desk.expect(1, arguments).remarks.starts_with("hewn: bad.obj: line 3: "));
    }
    assert_eq!([desk.read("old.obj"), desk.read("old.svg")], ["old", "old"]);
    assert_eq!(desk.list(""), ["bad.obj", "old.obj", "old.svg"]);
    assert!(desk.expect(1, "info missing.stl").remarks.starts_with("hewn: missing.stl: "));
}

#[test]
fn wrong_usage_gives_2_and_writes_nothing() {
    let desk = Desk::with("a.obj", cube());
    desk.write("b.obj", "old");
    for arguments in [
        "",
        "carve a.obj",
        "convert a.obj",
        "convert a.obj b.fbx",
        "convert a.obj c.obj --scale 1,2",
        "convert a.obj c.obj --scale 0",
        "convert a.obj c.obj --rotate nan,0,0",
        "convert a.obj a.obj b.obj",
        "convert a.obj .",
        "convert a.obj a.stl out/ --to ply",
        "view a.obj b.obj",
    ] {
        assert!(!desk.expect(2, arguments).remarks.is_empty());
    }
    assert_eq!(desk.list(""), ["a.obj", "b.obj"]);
    assert_eq!(desk.read("b.obj"), "old");
}

#[test]
fn one_bad_file_among_several_does_not_stop_the_rest() {
    let desk = Desk::with("a.obj", cube());
    desk.write("b.obj", "f 1 2 3\n");
    desk.write("c.obj", cube());
    let remarks = desk.expect(1, "convert a.obj b.obj c.obj out/ --to stl").remarks;
    assert!(remarks.contains("b.obj: line 1") && remarks.contains("1 of 3 files failed"));
    assert_eq!(desk.list("out"), ["a.stl", "c.stl"]);
    assert_eq!(desk.expect(1, "info --json a.obj b.obj c.obj").printed.lines().count(), 2);
}

#[test]
fn names_may_have_capitals_spaces_and_accents() {
    let desk = Desk::with("pièce nº 1.OBJ", cube());
    let outcome = desk.outcome(Command::new(HEWN).args(["convert", "pièce nº 1.OBJ", "部品.STL"]));
    assert_eq!(outcome.status, Some(0), "{outcome:?}");
    assert_eq!(desk.info("部品.STL")["file"], "部品.STL");
}

#[test]
fn a_closed_pipe_is_no_failure() {
    let desk = Desk::with("cube.obj", cube());
    for (arguments, status) in [(["info", "cube.obj"], 0), (["info", "missing.obj"], 1)] {
        let (_, writer) = std::io::pipe().unwrap();
        let mut hewn = Command::new(HEWN);
        hewn.args(arguments).stdout(writer.try_clone().unwrap()).stderr(writer);
        assert_eq!(desk.outcome(&mut hewn).status, Some(status));
    }
}

#[cfg(unix)]
mod unix {
    use super::*;
    use std::fs::{self, Permissions};
    use std::io::{BufRead, BufReader};
    use std::os::unix::fs::{PermissionsExt, symlink};
    use std::process::Stdio;

    /// A limit on the size of files makes writing fail part of the way, as a full disk does.
    #[test]
    fn a_full_disk_does_not_harm_the_input_that_it_would_replace() {
        let model = obj(&shapes::sphere(4));
        let desk = Desk::with("ball.obj", &model);
        let script = r#"trap "" XFSZ; ulimit -f 8; exec "$0" convert ball.obj ball.obj --scale 2"#;
        let outcome = desk.outcome(Command::new("sh").args(["-c", script, HEWN]));
        assert_eq!(outcome.status, Some(1));
        assert!(outcome.remarks.starts_with("hewn: ball.obj: File too large"), "{outcome:?}");
        assert!(desk.read("ball.obj") == model);
        assert_eq!(desk.list(""), ["ball.obj"]);
    }

    #[test]
    fn links_and_permissions_are_kept_and_a_read_only_file_is_not_replaced() {
        let desk = Desk::with("cube.obj", cube());
        let set_mode =
            |mode| fs::set_permissions(desk.path("cube.obj"), Permissions::from_mode(mode));
        symlink("cube.obj", desk.path("link.obj")).unwrap();
        set_mode(0o640).unwrap();
        desk.run("convert cube.obj link.obj --scale 2");
        assert!(desk.path("link.obj").is_symlink());
        assert_eq!(desk.path("cube.obj").metadata().unwrap().permissions().mode() & 0o777, 0o640);

        set_mode(0o440).unwrap();
        desk.expect(1, "convert cube.obj cube.obj --scale 2");
        assert_eq!(desk.info("cube.obj")["volume"], 8.0);
    }

    /// The input is a pipe that stays empty until the tool has spoken.
    #[test]
    fn long_work_shows_progress() {
        let desk = Desk::new();
        symlink("/dev/stdin", desk.path("slow.obj")).unwrap();
        let mut hewn = Command::new(HEWN);
        hewn.args(["convert", "slow.obj", "done.stl"]).current_dir(desk.path(""));
        let mut child = hewn.stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let remark = BufReader::new(child.stderr.take().unwrap()).lines().next().unwrap();
        assert_eq!(remark.unwrap(), "hewn: reading slow.obj: 2 s");
        std::io::Write::write_all(&mut child.stdin.take().unwrap(), cube().as_bytes()).unwrap();
        assert!(child.wait().unwrap().success());
    }
}
