//! A problem's page, as the browser extension Competitive Companion sends it.

use crate::identity::Identity;
use bundler::judges::Judge;
use bundler::plain_text::printable;
use problem_settings::SamplesTable;
use serde::{Deserialize, Deserializer};
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;

/// Limits are read off the page, and can be absurd. An empty Rust program takes about 2 MiB, and
/// a figure above the other end is kilobytes.
const MILLISECONDS: RangeInclusive<f64> = 10.0..=86_400_000.0;
const MEBIBYTES: RangeInclusive<f64> = 3.0..=16_384.0;

const MAX_TEXT_CHARACTERS: usize = 2000;

/// Every text but a sample's is one printable line.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a problem")]
pub struct Page {
    #[serde(rename = "name", deserialize_with = "one_line")]
    pub title: String,
    #[serde(rename = "url", deserialize_with = "one_line")]
    pub link: String,
    #[serde(rename = "tests")]
    samples: Vec<Sample>,
    pub batch: Option<Batch>,
    interactive: Option<bool>,
    time_limit: Option<f64>,
    memory_limit: Option<f64>,
    input: Option<Stream>,
    output: Option<Stream>,
}

#[derive(Deserialize)]
pub struct Sample {
    pub input: String,
    pub output: String,
}

/// The pages of one click.
#[derive(Clone, Deserialize, PartialEq)]
pub struct Batch {
    pub id: String,
    pub size: NonZeroUsize,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Stream {
    #[serde(rename = "type")]
    kind: String,
    file_name: Option<String>,
}

fn one_line<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    let text = printable(&String::deserialize(deserializer)?);
    let line = Vec::from_iter(text.split_whitespace()).join(" ");
    Ok(line.chars().take(MAX_TEXT_CHARACTERS).collect())
}

impl Page {
    pub fn is_interactive(&self) -> bool {
        self.interactive == Some(true)
    }

    /// Those that can be run. An interactive problem's are dialogues.
    pub fn runnable_samples(&self) -> &[Sample] {
        if self.is_interactive() {
            &[]
        } else {
            &self.samples
        }
    }

    pub fn seconds(&self) -> Option<f64> {
        Some(self.for_rust(self.time_limit?, MILLISECONDS)?.round() / 1000.0)
    }

    pub fn mebibytes(&self) -> Option<u32> {
        Some(self.for_rust(self.memory_limit?, MEBIBYTES)? as u32)
    }

    /// `None` if the limit that was sent is absurd. Some judges' pages give a slower language's.
    fn for_rust(&self, sent: f64, sensible: RangeInclusive<f64>) -> Option<f64> {
        let identity = Identity::new(&self.link, &self.title);
        let judge = identity.judge().and_then(|name| Judge::find(name).ok());
        let address = self
            .link
            .split_once("://")
            .map_or(&self.link[..], |(_, rest)| rest);
        let path = address.find('/').map_or("", |start| &address[start..]);
        let limit = sent / judge.map_or(1.0, |judge| judge.limits_factor(path));
        (sensible.contains(&sent) && sensible.contains(&limit)).then_some(limit)
    }

    /// What it says of how its samples are run. A stream whose file has no one name stays standard.
    pub fn samples_table(&self) -> SamplesTable {
        let file_of = |stream: &Option<Stream>| {
            stream
                .as_ref()
                .filter(|stream| stream.kind == "file")?
                .file_name
                .clone()
        };
        SamplesTable {
            time_limit: self.seconds(),
            memory_limit: self.mebibytes(),
            input_file: file_of(&self.input),
            output_file: file_of(&self.output),
            ..SamplesTable::default()
        }
    }

    /// What the judge wants in place of a standard stream, such as `input.txt instead of stdin`.
    pub fn files(&self) -> Vec<String> {
        let mut files = Vec::new();
        for (stream, standard) in [(&self.input, "stdin"), (&self.output, "stdout")] {
            if let Some(stream) = stream.as_ref().filter(|own| own.kind != standard) {
                let file = stream
                    .file_name
                    .as_deref()
                    .unwrap_or("a file that it does not name");
                files.push(format!("{} instead of {standard}", printable(file)));
            }
        }
        files
    }
}
