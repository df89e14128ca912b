//! How memory grows with the input. The benchmark `growth` does the same for time.

mod cases;

use cases::cases;
use hewn_kernel::memory::Arena;
use hewn_testkit::block;

#[test]
fn ten_times_the_input_takes_at_most_twelve_times_the_memory() {
    let mut block = block(1 << 28);
    let mut steep = Vec::new();
    for (small, large) in cases(1200).iter().zip(&cases(12_000)) {
        let [less, more] = [small, large].map(|case| case.run(&mut Arena::new(&mut block)));
        if more > 12 * less {
            steep.push(format!("{}: from {less} to {more} bytes", small.name));
        }
    }
    assert!(steep.is_empty(), "{steep:#?}");
}
