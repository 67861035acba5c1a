use std::io::{self, BufWriter, Read, Write};

fn main() {
    let mut input = String::new();
    io::stdin().read_to_string(&mut input).unwrap();
    let tokens = input.split_ascii_whitespace();
    let mut out = BufWriter::new(io::stdout().lock());

    // Your solution goes here. For now it only counts the tokens of the input.
    writeln!(out, "{}", tokens.count()).unwrap();
}
