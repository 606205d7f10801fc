//! Real dialogues through pipes, with solutions that never flush.

use super::readers::{self, READERS};
use crate::fixture::{BUNDLE, Fixture, old_rustc};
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

type Turns<'a> = &'a [(&'a [u8], &'a str)];

/// Bundles `main`, which must get a buffer, and holds a dialogue with its build.
fn converse(fixture: &Fixture, main: &str, turns: Turns) {
    fixture.write("demo/src/main.rs", main);
    fixture.bundler("--no-verify").ends(0, &["output buffered"]);
    run(&mut fixture.command("rustc", &format!("--edition 2021 {BUNDLE}"))).ends(0, &[]);
    converse_with_build(fixture, main, turns);
}

/// Each turn is what to send, and the line that must come back before any more is sent, if any.
fn converse_with_build(fixture: &Fixture, main: &str, turns: Turns) {
    let mut command = fixture.command(fixture.path("main"), "");
    command.stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = Child::start(&mut command, Duration::from_secs(30));
    let mut replies = BufReader::new(child.stdout.take().unwrap()).lines();
    for (message, reply) in turns {
        child.stdin.as_ref().unwrap().write_all(message).unwrap();
        match *reply {
            // Lets the piece arrive alone. No outcome may depend on whether it does.
            "" => std::thread::sleep(Duration::from_millis(5)),
            reply => assert_eq!(replies.next().expect(main).unwrap(), reply, "{main}"),
        }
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
    converse(&Fixture::new(""), &main, &turns);
}

#[test]
fn nothing_is_held_back_while_another_thread_waits_for_input() {
    let main = "fn main() {
        let reader = std::thread::spawn(|| { proconio::input!(_n: u8); });
        std::thread::sleep(std::time::Duration::from_millis(100));
        for n in 0..2 { println!(\"{}\", n); }
        reader.join().unwrap();
    }";
    converse(&Fixture::new(""), main, &[(b"", "0"), (b"", "1")]);
}

/// Some replies come in pieces, and one brings the start of the next with it.
const IN_PIECES: Turns = &[
    (b"", "ready"),
    (b"1\n", "2"),
    (b"1", ""),
    (b"2", ""),
    (b"\n3", "24"),
    (b"4\n5\n", "68"),
    (b"", "10"),
];

#[test]
#[ignore = "needs the path of rustc 1.41 in OLD_RUSTC; .ci/run supplies it"]
fn every_way_of_reading_holds_a_dialogue_on_both_compilers() {
    let fixture = readers::fixture("");
    for reader in &READERS[..READERS.len() - 2] {
        let read = format!("let n: u32 = {};", reader.number);
        let main = DOUBLER
            .replace("SETUP", reader.setup)
            .replace("READ", &read);
        let imports = "#[allow(unused)] use std::io::{self, BufRead, BufReader, Read};";
        fixture.write(
            "demo/src/main.rs",
            format!("{imports}\n{}\n{main}", reader.items),
        );
        let run_of_bundler = fixture.bundler("--no-verify --judge nowcoder");
        run_of_bundler.ends(0, &["output buffered"]);
        for rustc in [&old_rustc(), "rustc"] {
            run(&mut fixture.command(rustc, &format!("-Dwarnings {BUNDLE}"))).ends(0, &[]);
            converse_with_build(&fixture, &main, IN_PIECES);
        }
    }
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn so_does_the_real_proconio() {
    let fixture = Fixture::new("");
    let setup = "let _ = &proconio::STDIN_SOURCE;";
    let main = DOUBLER
        .replace("SETUP", setup)
        .replace("READ", "proconio::input!(n: u32);");
    converse(&fixture, &main, IN_PIECES);
    assert!(fixture.read(BUNDLE).contains("// proconio 0.5.0"));
}
