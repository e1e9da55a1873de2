use crate::support::run;

#[test]
fn completions_know_the_commands_and_their_flags() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let script = run(&format!("completions {shell}")).ok();
        assert!(script.contains("dedupe") && script.contains("either-color"), "{shell}");
    }
    run("completions dos").fails(2, "bash");
}

#[test]
fn the_manual_page_has_a_section_for_each_command() {
    let page = run("man").ok();
    for part in [".TH rankfile 1", ".SH \"RANKFILE FIND\"", "either\\-color", "Exit codes"] {
        assert!(page.contains(part), "{part}");
    }
}
