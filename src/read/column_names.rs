//! What the name at the top of a column says of it.

/// An end of an edge or of a question.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum End {
    /// Where a path starts.
    From,
    /// Where it ends.
    To,
}

/// A name's words in lower case, whether it is written `start_row`, `startRow` or `Start Row 1`.
pub(super) fn words(name: &str) -> Vec<String> {
    let mut words = Vec::<String>::new();
    let mut last = ' ';
    for symbol in name.chars() {
        let goes_on = last.is_alphanumeric()
            && last.is_numeric() == symbol.is_numeric()
            && !(last.is_lowercase() && symbol.is_uppercase());
        match words.last_mut() {
            _ if !symbol.is_alphanumeric() => {}
            Some(word) if goes_on => word.extend(symbol.to_lowercase()),
            _ => words.push(symbol.to_lowercase().collect()),
        }
        last = symbol;
    }
    words
}

/// The end that a column holds, if its name says.
pub fn end_of(name: &str) -> Option<End> {
    let words = words(name);
    if let [node, number] = &words[..]
        && node == "node"
    {
        return [("1", End::From), ("a", End::From), ("2", End::To), ("b", End::To)]
            .iter()
            .find(|(known, _)| known == number)
            .map(|pair| pair.1);
    }
    words.iter().find_map(|word| match &**word {
        "from" | "start" | "source" | "src" | "origin" | "u" | "sx" | "sy" => Some(End::From),
        "to" | "goal" | "end" | "target" | "dst" | "dest" | "destination" | "v" | "gx" | "gy" => {
            Some(End::To)
        }
        _ => None,
    })
}

/// Whether a column only numbers the rows, as pandas' first does.
pub fn is_index(name: &str) -> bool {
    matches!(&*words(name).concat(), "" | "id" | "index" | "key" | "unnamed0")
}

/// Of these columns, the one whose name most surely means a cost.
pub(super) fn cost_column(names: &[&str], among: &[usize]) -> Option<usize> {
    let known =
        ["weight", "cost", "length", "distance", "dist", "time", "duration", "minutes", "seconds", "w"];
    known
        .iter()
        .find_map(|known| among.iter().copied().find(|&at| words(names[at]).iter().any(|word| word == known)))
}
