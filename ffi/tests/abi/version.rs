use hewn::*;
use hewn_kernel::ErrorKind;
use std::ptr::null_mut;

#[test]
fn the_version_is_the_package_s() {
    let parts = env!("CARGO_PKG_VERSION").split('.').map(|part| part.parse::<u32>().unwrap());
    assert_eq!(hewn_version(), parts.fold(0, |version, part| 1000 * version + part));
}

#[test]
fn only_the_patch_may_differ() {
    sweep!(t => hewn_version_check(HEWN_VERSION + 1, t.error()));
    for other in [0, HEWN_VERSION + 1000, HEWN_VERSION + 1_000_000] {
        let status = unsafe { hewn_version_check(other, null_mut()) };
        assert_eq!(status, ErrorKind::Unsupported as HewnStatus);
    }
}
