//! The one place that tells insta to keep snapshots in the top-level `snapshots/`.

#[track_caller]
pub fn snapshot(name: &str, text: &str) {
    insta::with_settings!(
        { snapshot_path => "../../snapshots", prepend_module_to_snapshot => false, omit_expression => true },
        { insta::assert_snapshot!(name, text) }
    );
}
