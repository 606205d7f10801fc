//! What a pasted file prints, and when.

mod buffering;
mod dialogues;
mod generated;
mod programs;
mod readers;
