//! Real dialogues through pipes, with solutions that never flush.

use crate::fixture::{BUNDLE, Fixture};
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;
use std::time::Duration;
use testkit::child::Child;
use testkit::outcome::run;

/// It asks for a number until it gets 0. `READ` sets `n`.
const DOUBLER: &str = "fn main() { SETUP
    println!(\"ready\");
    loop { READ if n == 0 { break; } println!(\"{}\", 2 * n); }
}";

/// Each turn is what to send, and the line that must come back before any more is sent.
fn converse(fixture: &Fixture, main: &str, is_buffered: bool, turns: &[(&[u8], &str)]) {
    fixture.write("demo/src/main.rs", main);
    let report = fixture.bundler("--no-verify").ends(0, &[]).stderr;
    assert_eq!(report.contains("output buffered"), is_buffered, "{report}");
    run(&mut fixture.command("rustc", &format!("--edition 2021 {BUNDLE}"))).ends(0, &[]);
    let mut command = fixture.command(fixture.path("main"), "");
    command.stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = Child::start(&mut command, Duration::from_secs(30));
    let mut replies = BufReader::new(child.stdout.take().unwrap()).lines();
    for (message, reply) in turns {
        child.stdin.as_ref().unwrap().write_all(message).unwrap();
        assert_eq!(replies.next().expect(main).unwrap(), *reply);
    }
    child.stdin.as_ref().unwrap().write_all(b"0\n").unwrap();
    assert!(child.finish().status.success());
}

#[test]
fn input_answers_as_soon_as_a_token_has_ended() {
    let main = DOUBLER
        .replace("SETUP", "")
        .replace("READ", "proconio::input!(n: u32);");
    let turns: [(&[u8], _); 7] = [
        (b"", "ready"),
        (b"1\n", "2"),
        (b"2 ", "4"),
        (b"3\t4", "6"),
        (b"0\xe3\x80\x80", "80"),
        (b"5 \xe3\x80", "10"),
        (b"\x806\r", "12"),
    ];
    converse(&Fixture::new(""), &main, true, &turns);
}

#[test]
fn nothing_is_held_back_while_another_thread_waits_for_input() {
    let main = "fn main() {
        let reader = std::thread::spawn(|| { proconio::input!(_n: u8); });
        std::thread::sleep(std::time::Duration::from_millis(100));
        for n in 0..2 { println!(\"{}\", n); }
        reader.join().unwrap();
    }";
    converse(&Fixture::new(""), main, true, &[(b"", "0"), (b"", "1")]);
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn so_do_read_line_tokens_and_the_real_proconio() {
    let fixture = Fixture::new("--- common/src/lib.rs\npub mod reader;");
    fixture.write(
        "common/src/reader.rs",
        include_str!("../../../../../common/src/reader.rs"),
    );
    for (setup, read) in [
        (
            "",
            "let mut line = String::new(); std::io::stdin().read_line(&mut line).unwrap(); let n: u32 = line.trim().parse().unwrap();",
        ),
        (
            "let mut tokens = common::reader::Tokens::from_stdin();",
            "proconio::input!(from tokens.bounded(\"n\", 0..=9), n: u32);",
        ),
        ("", "proconio::input_interactive!(n: u32);"),
    ] {
        let main = DOUBLER.replace("SETUP", setup).replace("READ", read);
        converse(
            &fixture,
            &main,
            false,
            &[(b"", "ready"), (b"1\n", "2"), (b"7\n", "14")],
        );
    }
}
