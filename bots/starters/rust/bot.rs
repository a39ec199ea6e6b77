//! A Congkak bot that plays for another turn when it can. Make it yours by changing `choose`.

use std::collections::HashMap;
use std::io::{self, BufRead, Write};

type Fields<'a> = HashMap<&'a str, &'a str>;

/// Seeded from each game, so that a tournament can be repeated.
struct Random(u64);

impl Random {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1);
        (self.0 >> 33) as usize % bound
    }
}

/// A config's `options:` and `congkak tune` set options, for each game anew.
fn option(game: &str, name: &str, usual: f64) -> f64 {
    let start = format!("option.{}=", name);
    let value = game.split_whitespace().find_map(|field| field.strip_prefix(&start));
    value.map_or(usual, |text| text.parse().expect("an option is not a number"))
}

fn numbers(list: &str) -> Vec<usize> {
    list.split(',').filter_map(|n| n.parse().ok()).collect()
}

/// Returns one of the legal holes, in less than `request["ms"]` milliseconds.
fn choose(request: &Fields, game: &str, random: &mut Random) -> usize {
    let mine = numbers(request["mine"]);
    let legal = numbers(request["legal"]);
    // Holes count from 1, and the home comes after the last one.
    let ends_at_home = |hole: &usize| hole + mine[hole - 1] == mine.len() + 1;
    let wanted = (random.below(100) as f64) < option(game, "again_percent", 100.0);
    let again = legal.iter().copied().rfind(ends_at_home).filter(|_| wanted);
    again.unwrap_or_else(|| legal[random.below(legal.len())])
}

fn main() -> io::Result<()> {
    let mut random = Random(0);
    let mut game = String::new();
    for line in io::stdin().lock().lines() {
        let line = line?;
        let mut words = line.split_whitespace();
        let word = words.next().unwrap_or("");
        let fields: Fields = words.filter_map(|field| field.split_once('=')).collect();
        match word {
            "congkak" => println!("ready"),
            "game" => {
                random = Random(fields["seed"].parse().unwrap_or(0));
                game = line.clone();
            }
            "go" => {
                let hole = choose(&fields, &game, &mut random);
                println!("move id={} hole={}", fields["id"], hole);
            }
            "quit" => break,
            _ => {}
        }
        io::stdout().flush()?;
    }
    Ok(())
}
