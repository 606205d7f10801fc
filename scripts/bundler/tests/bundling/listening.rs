//! `scripts/new --listen`. The messages are made up here, and go only to the port that the
//! listener has printed.

use crate::fixture::Fixture;
use crate::new_problem::{copy, in_copy, small_workspace};
use serde_json::{Value, json};
use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::process::{ChildStdout, Command, Stdio};
use testkit::child::{Child, TIME_LIMIT};
use testkit::outcome::{Outcome, run};

const JSON: &str = "Content-Type: application/json\r\n";
const LUOGU: &str = "https://www.luogu.com.cn/problem/P1001";

/// The system chooses the port, so that a test takes none of the extension's.
fn listen(fixture: &Fixture, arguments: &str) -> Command {
    fixture.command(
        env!("CARGO_BIN_EXE_new-problem"),
        &format!("--listen --port 0 {arguments}"),
    )
}

struct Listening {
    child: Child,
    stdout: BufReader<ChildStdout>,
    port: u16,
}

impl Listening {
    fn start(fixture: &Fixture, arguments: &str) -> Listening {
        let mut command = listen(fixture, arguments);
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = Child::start(&mut command, TIME_LIMIT);
        let mut stdout = BufReader::new(child.stdout.take().unwrap());
        let mut line = String::new();
        stdout.read_line(&mut line).unwrap();
        let port = line
            .split_once("localhost:")
            .unwrap()
            .1
            .trim()
            .parse()
            .unwrap();
        Listening {
            child,
            stdout,
            port,
        }
    }

    fn connect(&self) -> TcpStream {
        TcpStream::connect(("127.0.0.1", self.port)).unwrap()
    }

    /// Returns the status.
    fn send(&self, request: &str) -> u16 {
        let mut stream = self.connect();
        stream.write_all(request.as_bytes()).unwrap();
        stream.shutdown(Shutdown::Write).unwrap();
        let mut answer = String::new();
        stream.read_to_string(&mut answer).unwrap();
        answer.split(' ').nth(1).unwrap().parse().unwrap()
    }

    fn post(&self, page: &Value) -> u16 {
        self.send(&post(
            &format!("{JSON}Origin: moz-extension://test\r\n"),
            &page.to_string(),
        ))
    }

    fn finish(mut self) -> Outcome {
        let mut stdout = String::new();
        self.stdout.read_to_string(&mut stdout).unwrap();
        Outcome {
            stdout,
            ..self.child.finish().into()
        }
    }
}

fn post(headers: &str, body: &str) -> String {
    format!(
        "POST / HTTP/1.1\r\nHost: localhost\r\n{headers}Content-Length: {}\r\n\r\n{body}",
        body.len()
    )
}

/// The template's solution adds two numbers.
fn page(title: &str, link: &str) -> Value {
    json!({
        "name": title, "url": link, "timeLimit": 1500, "memoryLimit": 128,
        "tests": [{ "input": "1 2\n", "output": "3\n" }, { "input": " 4\t5 \r\n", "output": "9" }],
        "batch": { "id": "click", "size": 1 },
    })
}

fn with(mut page: Value, changes: Value) -> Value {
    page.as_object_mut()
        .unwrap()
        .extend(changes.as_object().unwrap().clone());
    page
}

/// One click, which sends these pages.
fn click(fixture: &Fixture, arguments: &str, pages: &[&Value]) -> Outcome {
    let listening = Listening::start(fixture, arguments);
    let batch = json!({ "batch": { "id": "click", "size": pages.len() } });
    for &page in pages {
        assert_eq!(listening.post(&with(page.clone(), batch.clone())), 200);
    }
    listening.finish()
}

#[track_caller]
fn assert_says(outcome: Outcome, phrases: &[&str]) {
    let said = outcome.ends(0, &[]).stdout;
    assert!(
        phrases
            .iter()
            .all(|phrase| said.matches(phrase).count() == 1),
        "{said}"
    );
}

fn count_in(fixture: &Fixture, folder: &str) -> usize {
    fs::read_dir(fixture.path(folder)).unwrap().count()
}

#[test]
fn a_click_makes_the_problem_and_a_second_adds_only_the_samples_that_it_lacks() {
    let fixture = Fixture::of_repository();
    let read = |name: &str| fixture.read(&format!("luogu-p1001/{name}"));
    let sum = page("P1001 加法", LUOGU);
    let created = "Created luogu-p1001 (P1001 加法): 2 samples, 1.5 s, 128 MiB, for luogu";
    assert_says(
        click(&fixture, "", &[&sum]),
        &[created, "green plus", "jmerle/competitive-companion"],
    );
    assert!(read("src/main.rs").starts_with(&format!("// P1001 加法\n// {LUOGU}\n")));
    assert_eq!(read("samples/sample-2.in"), " 4\t5 \r\n");
    assert_eq!(read("samples/sample-2.out"), "9");
    let manifest = read("Cargo.toml");
    assert!(
        manifest.contains("time-limit = 1.5\nmemory-limit = 128\n") && manifest.contains("2024")
    );
    fixture
        .bundler("luogu-p1001")
        .ends(0, &["2 samples passed"]);

    // The user has corrected one answer, and put a sample of their own in the other's place.
    fixture.add(
        "--- luogu-p1001/src/main.rs\nfn main() {}
        --- luogu-p1001/samples/sample-1.out\nthree
        --- luogu-p1001/samples/sample-2.in\nmine",
    );
    let again = with(
        sum,
        json!({ "url": format!("{LUOGU}?contestId=1"), "timeLimit": 9000 }),
    );
    for phrase in ["luogu-p1001 exists; added 1 sample.", "lacks no sample"] {
        assert_says(click(&fixture, "--judge pta", &[&again]), &[phrase]);
    }
    for (file, text) in [
        ("Cargo.toml", &manifest[..]),
        ("src/main.rs", "fn main() {}\n"),
        ("samples/sample-1.out", "three\n"),
        ("samples/sample-2.in", "mine\n"),
        ("samples/sample-3.out", "9"),
    ] {
        assert_eq!(read(file), text);
    }
    assert_eq!(count_in(&fixture, "luogu-p1001/samples"), 6);
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn the_users_name_and_judge_win_but_two_problems_never_share_a_folder() {
    let fixture = Fixture::of_repository();
    click(&fixture, "mine --judge pta", &[&page("Sum", LUOGU)]).ends(0, &[]);
    assert!(fixture.read("mine/Cargo.toml").contains("judge = \"pta\""));
    click(&fixture, "mine", &[&page("Other", LUOGU)])
        .ends(1, &["`mine` was made from another page"]);
    let by_hand = click(&fixture, "pawn-paths", &[&page("Pawn", LUOGU)]);
    assert_says(by_hand, &["pawn-paths exists; added 2 samples"]);

    let [first, second] = ["甲", "乙"].map(|title| page(title, "https://example.org/round/7"));
    assert_says(
        click(&fixture, "unused", &[&first, &second]),
        &["not unused"],
    );
    assert_says(
        click(&fixture, "", &[&second]),
        &["example-round-7-2 exists"],
    );
    assert!(
        !fixture
            .read("example-round-7/Cargo.toml")
            .contains("metadata.bundle")
    );

    for (name, reason) in [
        ("common", "already exists"),
        ("../up", "is not a crate name"),
    ] {
        assert_eq!(
            run(&mut listen(&fixture, name)).ends(1, &[reason]).stdout,
            ""
        );
    }
}

#[test]
fn what_is_special_about_a_page_is_said_and_absurd_limits_are_left_out() {
    let fixture = small_workspace();
    let problem = |letter: &str, changes| {
        with(
            page(
                letter,
                &format!("https://codeforces.com/contest/9/problem/{letter}"),
            ),
            changes,
        )
    };
    let from_file = json!({ "type": "file", "fileName": "in.txt" });
    let contest = [
        &problem("A", json!({ "interactive": true })),
        &problem(
            "B",
            json!({ "tests": [], "timeLimit": null, "memoryLimit": 1 }),
        ),
        &problem(
            "C",
            json!({ "input": from_file, "timeLimit": 0, "memoryLimit": 1e30 }),
        ),
    ];
    let notes = [
        "it is interactive",
        "the page had no samples",
        "wants in.txt instead of stdin",
    ];
    assert_says(click(&fixture, "", &contest), &notes);
    for name in ["codeforces-9-b", "codeforces-9-c"] {
        assert!(
            !fixture
                .read(&format!("{name}/Cargo.toml"))
                .contains("limit")
        );
    }
    fixture
        .bundler("codeforces-9-a")
        .ends(0, &["compiled only"]);
}

#[test]
#[ignore = "builds the test kit; .ci/run runs it"]
fn cargo_test_passes_for_a_plain_problem_and_for_an_interactive_one() {
    let fixture = copy();
    let dialogue = with(
        page("Guess", "https://dmoj.ca/problem/guess"),
        json!({ "interactive": true }),
    );
    click(&fixture, "", &[&page("Sum", LUOGU), &dialogue]).ends(0, &[]);
    let arguments = "test --package luogu-p1001 --package dmoj-guess";
    let outcome = run(&mut in_copy(&fixture, env!("CARGO"), arguments)).ends(0, &[]);
    assert!(outcome.stdout.contains("sample-2 ... ok") && !outcome.stderr.contains("warning"));
}

#[test]
fn nowcoders_limits_are_halved_and_kilobytes_are_absurd() {
    let fixture = small_workspace();
    let at = |number: u32, memory: u32| {
        let link = format!("https://ac.nowcoder.com/acm/problem/{number}");
        with(
            page("Sum", &link),
            json!({ "timeLimit": 2000, "memoryLimit": memory }),
        )
    };
    let said = [
        "-1 (Sum): 2 samples, 1 s, 32 MiB, for pta",
        "-2 (Sum): 2 samples, 1 s, for pta",
    ];
    assert_says(
        click(&fixture, "--judge pta", &[&at(1, 64), &at(2, 262_144)]),
        &said,
    );
    assert!(
        fixture
            .read("nowcoder-1/Cargo.toml")
            .contains("time-limit = 1\nmemory-limit = 32\n")
    );
}

#[test]
fn those_of_its_pat_pages_are_not() {
    let link = "https://ac.nowcoder.com/pat/5/problem/4077";
    let limits = json!({ "timeLimit": 1000, "memoryLimit": 32 });
    let run = click(&small_workspace(), "", &[&with(page("Sum", link), limits)]);
    assert_says(run, &["1 s, 32 MiB, for nowcoder"]);
}

#[test]
fn an_interactive_page_is_read_with_plain_input_even_beside_the_real_crate() {
    let link = "https://atcoder.jp/contests/a/tasks/a_1";
    let page = with(page("Guess", link), json!({ "interactive": true }));
    let advice =
        "for atcoder\n  it is interactive, so it is compiled only; read with plain `input!`";
    assert_says(click(&small_workspace(), "", &[&page]), &[advice]);
}

#[test]
fn samples_run_on_the_files_that_a_page_names_if_those_are_plain() {
    let fixture = small_workspace();
    let on_files = |input: &str| {
        let file = |name| json!({ "type": "file", "fileName": name });
        with(
            page("Sum", LUOGU),
            json!({ "input": file(input), "output": file("sum.out") }),
        )
    };
    let bad = ["../sum.in", "/sum.in", "a\\b", "C:x", "..", "", "a\"\nb"].map(on_files);
    let stderr = click(&fixture, "", &bad.each_ref()).ends(1, &[]).stderr;
    let refusals = stderr.matches("not a plain file name").count();
    assert!(
        refusals == bad.len() && stderr.lines().count() == bad.len(),
        "{stderr}"
    );
    assert!(!fixture.path("luogu-p1001").exists());
    click(&fixture, "", &[&on_files("sum.in")]).ends(0, &[]);
    fixture
        .bundler("luogu-p1001")
        .ends(1, &["actual, in sum.out: nothing"]);
    fixture.write(
        "luogu-p1001/src/main.rs",
        "fn main() {
            let text = std::fs::read_to_string(\"sum.in\").unwrap();
            let sum: u8 = text.split_whitespace().map(|word| word.parse::<u8>().unwrap()).sum();
            std::fs::write(\"sum.out\", sum.to_string()).unwrap();
        }",
    );
    fixture
        .bundler("luogu-p1001")
        .ends(0, &["2 samples passed"]);
}

#[test]
fn samples_are_added_whole_or_not_at_all() {
    let fixture = Fixture::new("--- demo/samples/sample-2.out/.in-the-way");
    let outcome = click(&fixture, "demo", &[&page("Sum", LUOGU)]);
    outcome.ends(1, &["cannot write samples/sample-2.out"]);
    assert_eq!(count_in(&fixture, "demo/samples"), 1);
}

#[test]
fn two_listeners_make_one_problem_of_one_click() {
    let fixture = small_workspace();
    let both = [(), ()].map(|()| Listening::start(&fixture, ""));
    for listening in &both {
        assert_eq!(listening.post(&page("Sum", LUOGU)), 200);
    }
    let said = both
        .map(|listening| listening.finish().ends(0, &[]).stdout)
        .concat();
    assert!(
        said.matches("Created").count() == 1 && said.contains("lacks no sample"),
        "{said}"
    );
    assert_eq!(fixture.read("Cargo.toml").matches("luogu-p1001").count(), 1);
}

#[test]
fn titles_and_links_stay_text() {
    let fixture = small_workspace();
    let title = "NAME \"\\\r\n[lib]\nfn\u{1b}[2J\u{202e} */ $(x) '''\u{7f}\0";
    let plain = "NAME \"\\ [lib] fn [2J */ $(x) '''";
    let link = "https://example.org/../a\n/b\"]#\u{85}";
    let created = format!("Created example-a-b ({plain}): ");
    assert_says(click(&fixture, "", &[&page(title, link)]), &[&created]);
    let manifest: toml::Table = fixture.read("example-a-b/Cargo.toml").parse().unwrap();
    assert_eq!(
        manifest["package"]["metadata"]["page"]["title"].as_str(),
        Some(plain)
    );
    assert!(
        fixture
            .read("example-a-b/src/main.rs")
            .starts_with(&format!("// {plain}\n"))
    );
    fixture
        .bundler("example-a-b")
        .ends(0, &["2 samples passed"]);
}

#[test]
fn a_refused_request_gets_a_status_and_a_line_and_the_wait_goes_on() {
    let fixture = small_workspace();
    let listening = Listening::start(&fixture, "");
    let (before, _silent) = (count_in(&fixture, ""), listening.connect());
    // A browser may open a connection and close it unused, which deserves no line.
    drop(listening.connect());
    let body = page("Sum", LUOGU).to_string();
    let from = |origin: &str| post(&format!("{JSON}origin: {origin}\r\n"), &body);
    let changed = |changes| post(JSON, &with(page("Sum", LUOGU), changes).to_string());
    let refused = [
        (403, from("https://example.org")),
        (403, from(&format!("http://localhost:{}", listening.port))),
        (403, from("null")),
        (405, "GET / HTTP/1.1\r\n\r\n".to_string()),
        (
            415,
            post("Content-Type: text/plain; application/json\r\n", &body),
        ),
        (415, post("", &body)),
        (411, format!("POST / HTTP/1.1\r\n{JSON}\r\n{body}")),
        (413, post(JSON, &" ".repeat(17 << 20))),
        (
            431,
            post(&format!("Cookie: {}\r\n", "x".repeat(80 << 10)), ""),
        ),
        (400, "\x16\x03\x01\r\n\r\n".to_string()),
        (400, "POST / HTT".to_string()),
        (400, post(JSON, &body).replace("Sum", "")),
        (400, post(JSON, "{}")),
        (400, changed(json!({ "tests": "a\nb" }))),
        (400, changed(json!({ "batch": { "id": "a", "size": 0 } }))),
    ];
    for (index, (status, request)) in refused.iter().enumerate() {
        assert_eq!(listening.send(request), *status, "{index}");
    }
    assert_eq!(count_in(&fixture, ""), before);
    assert_eq!(
        listening.send(&post(
            "content-type: Application/JSON; charset=utf-8\r\n",
            &body
        )),
        200
    );
    let stderr = listening.finish().ends(0, &[]).stderr;
    assert_eq!(stderr.lines().count(), refused.len(), "{stderr}");
    assert!(fixture.path("luogu-p1001").exists());
}

#[test]
#[ignore = "waits ten seconds; .ci/run runs it"]
fn a_contest_that_stops_arriving_ends_with_what_came() {
    let fixture = small_workspace();
    let listening = Listening::start(&fixture, "");
    let first = with(
        page("A. Sum", LUOGU),
        json!({ "batch": { "id": "contest", "size": 3 } }),
    );
    assert_eq!(listening.post(&first), 200);
    assert_eq!(
        listening.post(&page("Other", "https://cses.fi/task/1")),
        409
    );
    listening.finish().ends(
        1,
        &["from a second click", "only 1 of 3", "A. Sum", "missing 2"],
    );
    assert!(fixture.path("luogu-p1001").exists() && !fixture.path("cses-1").exists());
}

#[test]
fn a_port_that_is_taken_gets_one_line_with_the_way_round() {
    let held = TcpListener::bind(("127.0.0.1", 0)).unwrap();
    let port = held.local_addr().unwrap().port().to_string();
    let outcome = run(&mut listen(&Fixture::new(""), &format!("--port {port}")));
    assert_eq!(
        outcome.ends(1, &[&port, "--port"]).stderr.lines().count(),
        1
    );
}
