//! A LaTeX `tabular`, as plain rows of cells.

/// Commands that draw rules or leave space. Whatever is in their braces is dropped with them.
const RULES: [&str; 10] = [
    "hline",
    "toprule",
    "midrule",
    "bottomrule",
    "cline",
    "cmidrule",
    "addlinespace",
    "endhead",
    "phantom",
    "label",
];
/// Commands that change only the look of what is in their braces.
pub const STYLES: &str = "text textbf textit textrm texttt emph mathbf mathrm mathit mathsf \
                          boldsymbol bm bf it vec hat bar overline tilde widehat operatorname \
                          boxed underline num mbox";

const OPENINGS: [&str; 2] = ["\\begin{tabular", "\\begin{longtable"];

pub fn has_tabular(text: &str) -> bool {
    OPENINGS.iter().any(|opening| text.contains(opening))
}

/// Whether text is a table, or rows that were copied out of one.
pub fn is_table(text: &str) -> bool {
    let is_row = |line: &&str| line.contains('&') && line.contains("\\\\");
    has_tabular(text)
        || (!text.contains("\\begin{")
            && 2 * text.lines().filter(is_row).count()
                > text.lines().filter(|line| line.contains(|c: char| c.is_ascii_digit())).count())
}

/// The cells of the first table, separated by tabs. A row with a line to itself stays on it.
pub fn tabular_as_tabs(text: &str) -> String {
    let start = OPENINGS.iter().filter_map(|opening| text.find(opening)).min().unwrap_or(0);
    let mut rest = text[start..].strip_prefix("\\begin").unwrap_or(text);
    let mut plain = "\n".repeat(text[..start].matches('\n').count());
    // The name of the environment, its width and its columns.
    while rest.len() < text.len() && rest.starts_with(['{', '[']) {
        take_group(&mut rest);
    }
    // Line breaks that are still owed, less those already made by rows that share a line.
    let (mut owed, mut spanned) = (0_isize, 0);
    while let Some(character) = rest.chars().next() {
        rest = &rest[character.len_utf8()..];
        match character {
            '\n' => owed += 1,
            '%' if !plain.ends_with(|c: char| c.is_ascii_digit()) => {
                rest = &rest[rest.find('\n').unwrap_or(rest.len())..]
            }
            '&' => plain += &"\t".repeat(1 + std::mem::take(&mut spanned)),
            '$' | '{' | '}' => {}
            '\\' if rest.starts_with("end{") => break,
            '\\' if rest.starts_with('\\') => {
                rest = &rest[1..];
                if rest.starts_with('[') {
                    take_group(&mut rest);
                }
                plain += &"\t".repeat(std::mem::take(&mut spanned));
                plain.push('\n');
                owed -= 1;
            }
            '\\' => spanned += command(&mut rest, &mut plain),
            ' ' | '\t' | '~' if plain.is_empty() || plain.ends_with(['\n', '\t', ' ']) => {}
            ' ' | '\t' | '~' => plain.push(' '),
            '\r' => {}
            _ => plain.push(character),
        }
        if owed > 0 && (plain.is_empty() || plain.ends_with('\n')) {
            plain += &"\n".repeat(std::mem::take(&mut owed) as usize);
        }
    }
    plain
}

/// Writes what a command shows, and gives the number of further columns that it spans.
fn command(rest: &mut &str, plain: &mut String) -> usize {
    const WIDEST_SPAN: usize = 100;
    let name;
    (name, *rest) = rest.split_at(rest.bytes().take_while(u8::is_ascii_alphabetic).count());
    match name {
        "" => {
            plain.extend(rest.chars().next().filter(|escaped| "%&_#$".contains(*escaped)));
            *rest = rest.strip_prefix(|c: char| c != '\n').unwrap_or(rest);
        }
        "multicolumn" => {
            let span = take_group(rest).parse::<usize>().unwrap_or(1);
            take_group(rest);
            return span.clamp(1, WIDEST_SPAN) - 1;
        }
        _ if RULES.contains(&name) => {
            while rest.starts_with(['{', '(', '[']) {
                take_group(rest);
            }
        }
        _ if STYLES.split(' ').any(|style| style == name) => {}
        // Mathematics keeps its braces.
        _ => {
            plain.push('\\');
            plain.push_str(name);
            while rest.starts_with('{') {
                *plain += &format!("{{{}}}", take_group(rest).replace('\n', " "));
            }
        }
    }
    0
}

/// Takes the bracket that starts `rest` and all that it holds, and gives what it holds.
fn take_group<'a>(rest: &mut &'a str) -> &'a str {
    let Some(inside) = rest.strip_prefix(['{', '(', '[']) else { return "" };
    let (open, close) = [('(', ')'), ('[', ']')]
        .into_iter()
        .find(|(open, _)| rest.starts_with(*open))
        .unwrap_or(('{', '}'));
    let mut depth = 1;
    let end = inside.find(|c| {
        depth += i32::from(c == open) - i32::from(c == close);
        depth == 0
    });
    *rest = end.map_or("", |end| &inside[end + 1..]);
    &inside[..end.unwrap_or(inside.len())]
}
