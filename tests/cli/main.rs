//! The command line, run as a user runs it. These tests share one binary, as each binary is slow to link.
#![cfg(test)]

mod attach;
mod authoring;
mod commands;
mod export;
mod games;
mod history;
mod leaves;
mod samples;
mod siege;
mod terminal;
mod workshop;
