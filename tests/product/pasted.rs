//! Positions as other programs print and save them, and as people put them into documents.

use fastrand::Rng;
use itertools::Itertools;
use penult::{Game, Notation};

use crate::positions::{TAK, assert_reads, assert_refuses, random_position, read_with};

/// The rows of a board, as `0` and `1`.
struct Matrix(Vec<Vec<u8>>);

impl Matrix {
    fn of(canonical: &str) -> Self {
        let row = |row: &str| row.bytes().map(|site| u8::from(site == b'#')).collect();
        Self(canonical.split('/').map(row).collect())
    }

    fn size(&self) -> (usize, usize) {
        (self.0.len(), self.0[0].len())
    }

    /// Each row in a template, in which `@` is its cells, and `<`, `>` and `^` are its number counted
    /// from 0, from 1 and down to 1.
    fn rows(&self, template: &str, symbols: [&str; 2], between: &str, joiner: &str) -> String {
        let row = |(index, row): (usize, &Vec<u8>)| {
            let numbers = [('<', index), ('>', index + 1), ('^', self.0.len() - index)];
            let labelled = numbers.iter().fold(template.to_owned(), |text, (mark, number)| {
                text.replace(*mark, &number.to_string())
            });
            labelled.replace('@', &row.iter().map(|&bit| symbols[usize::from(bit)]).join(between))
        };
        self.0.iter().enumerate().map(row).join(joiner)
    }

    fn bits(&self, template: &str, between: &str, joiner: &str) -> String {
        self.rows(template, ["0", "1"], between, joiner)
    }

    /// The same for columns, in which `a` is a letter.
    fn header(&self, template: &str, between: &str) -> String {
        let label = |col: usize| {
            let letter = char::from(b'a' + u8::try_from(col % 26).unwrap());
            let name = format!("{}{letter}", if col < 26 { "" } else { "a" });
            let text = template.replace('a', &name).replace('<', &col.to_string());
            text.replace('>', &(col + 1).to_string())
        };
        (0..self.size().1).map(label).join(between)
    }

    fn tokens(&self) -> impl Iterator<Item = (usize, usize)> {
        let (rows, cols) = self.size();
        (0..rows).cartesian_product(0..cols).filter(|&(row, col)| self.0[row][col] == 1)
    }

    fn squares(&self) -> Vec<String> {
        let names = self.header("a", " ");
        let name =
            |(row, col)| format!("{}{}", names.split(' ').nth(col).unwrap(), self.0.len() - row);
        self.tokens().map(name).collect()
    }

    fn in_documents(&self) -> Vec<String> {
        let rule = self.header("---", "|");
        let lines = self.bits("| @ |", " | ", "\n");
        let (first, others) = lines.split_once('\n').unwrap_or((&lines, ""));
        let (letters, columns) = (self.header("a", " & "), self.header("c", "|"));
        let bullets = self.rows(r"^ & @ \\ \hline % a & b \\", ["", r"$\bullet$"], " & ", "\n");
        vec![
            format!("{first}\n|{rule}|\n{others}"),
            format!("# Notes\n\n|{}|\n|{rule}|\n{lines}\n\nIt is small.", self.header(" ", "|")),
            format!(
                "|   | {} |\n|:-:|{rule}|\n{}",
                self.header("**a**", " | "),
                self.rows("| **^** | @ |", [" ", "x"], " | ", "\n")
            ),
            format!(
                "| | {} |\n|--:|{rule}|\n{}",
                self.header("<", " | "),
                self.bits("| < | @ |", " | ", "\n")
            ),
            format!("\\begin{{pmatrix}}\n{}\n\\end{{pmatrix}}", self.bits("@", " & ", " \\\\\n")),
            format!(
                r"$P = \begin{{bmatrix}}{}\\\end{{bmatrix}}$.",
                self.bits("@", "&", r"\\[2pt]")
            ),
            format!(
                r"\left(\begin{{array}}{{{columns}}} {} \end{{array}}\right)",
                self.rows("@", [r"\cdot", r"\blacksquare"], " & ", r" \\ ")
            ),
            format!(
                "\\begin{{tabular}}{{r|{columns}}}\n & {letters} \\\\ \\hline\n{bullets}\n\\end{{tabular}}"
            ),
        ]
    }

    fn in_languages(&self) -> Vec<String> {
        let (rows, cols) = self.size();
        let lists = self.bits("[@]", ", ", ", ");
        let by_column = (0..cols).flat_map(|col| self.0.iter().map(move |row| row[col])).join(", ");
        let sparse =
            self.tokens().map(|(row, col)| format!("({}, {}) = 1", row + 1, col + 1)).join(", ");
        let truths = ["FALSE", "TRUE"];
        vec![
            format!("[{lists}]"),
            format!(
                "board = np.array([\n{}\n], dtype=int)",
                self.bits("    [@],  # row >", ", ", "\n")
            ),
            format!("[{}]", self.bits("[@]", " ", "\n ")),
            format!("{{{}}}", self.bits("{@}", ", ", ", ")),
            format!(
                "(* mine *)\nOut[3]= {{{}}} // MatrixForm",
                self.rows("{@}", ["False", "True"], ",", ",\n")
            ),
            format!("Out[2]//MatrixForm=\n{}", self.bits("@", "\t", "\n")),
            format!("M := Matrix({rows}, {cols}, [{lists}]):"),
            format!(
                "Matrix({rows}, {cols}, {{{sparse}}}, datatype = anything, storage = rectangular, order = Fortran_order, shape = [])"
            ),
            self.bits("      [@]", "    ", "\n      [      ]\n"),
            format!(">> A = [{}]; % mine", self.bits("@", " ", "; ")),
            format!("A = [\n{}\n];", self.bits("  @", ", ", "\n")),
            format!("ans =\n\n{}\n", self.bits("     @", "     ", "\n")),
            format!("A =\n\n  {rows}×{cols} logical array\n\n{}\n", self.bits("   @", "   ", "\n")),
            format!("     {}\n{}", self.header("[,>]", " "), self.bits("[>,]    @", "    ", "\n")),
            format!("  {}\n{}", self.header("V>", " "), self.rows("> @", truths, " ", "\n")),
            format!("\"\",{}\n{}", self.header("\"V>\"", ","), self.bits("\">\",@", ",", "\n")),
            format!("{}\n{}", self.header("\"V>\"", " "), self.bits("\">\" @", " ", "\n")),
            format!("structure(c({by_column}), dim = c({rows}L, {cols}L))"),
            format!("m <- matrix(c({by_column}), nrow = {rows})"),
            format!("matrix(c({}), ncol = {cols}, byrow = TRUE)", self.bits("@", ", ", ",\n")),
            format!("rbind({})", self.bits("c(@)", ", ", ", ")),
            format!("   {}\n{}", self.header("<", "  "), self.bits("<  @", "  ", "\n")),
            format!(",{}\n{}\n", self.header("<", ","), self.bits("<,@", ",", "\n")),
            format!("{}\n{}\n", self.header("<", ","), self.bits("@", ",", "\n")),
        ]
    }

    fn by_hand(&self, rng: &mut Rng) -> Vec<String> {
        let ((rows, cols), squares) = (self.size(), self.squares());
        let symbols =
            rng.choice([[".", "#"], ["0", "1"], ["-", "X"], ["□", "■"], ["_", "x"]]).unwrap();
        let between = rng.choice(["", " ", "  ", "\t", ",", " ; "]).unwrap();
        let template = rng
            .choice([
                "@",
                "   @ ",
                "^ @",
                "<: @",
                "- @",
                "* @",
                "@  // a1",
                "@ % 1 0",
                "@  # added",
            ])
            .unwrap();
        // With a label, a single row or column is itself a plain board, and so are bullets before spaced sites.
        let is_plain = rows == 1 || cols == 1 || template == "- @" && !between.is_empty();
        let template = if is_plain { "@" } else { template };
        let lines = self.rows("@", symbols, between, "\n");
        let noted = lines.lines().map(|row| {
            rng.choice([row.to_owned(), format!("{row} # new"), format!("{row} (top)")]).unwrap()
        });
        let noted = noted.collect_vec().join("\n");
        let turn = |(moves, number): (&[String], _)| {
            format!("{number}. {} {{60 % of b2,\n[Size \"9\"]}}", moves.join("' "))
        };
        vec![
            noted,
            self.rows(template, symbols, between, "\n"),
            self.rows("@", symbols, between, rng.choice(["/", " / ", "|"]).unwrap()),
            format!("{}\n  {}", self.rows("^ @", symbols, " ", "\n"), self.header("a", " ")),
            format!("{} 1 2", self.rows("@", ["x", "2"], ",", "/")),
            format!("{rows}x{cols}: {}", squares.join(", ")),
            format!(
                "[Size \"{rows}x{cols}\"]\n[Note \"a1 {{\"]\n{}",
                squares.chunks(2).zip(1..).map(turn).join("\n")
            ),
        ]
    }
}

#[test]
fn what_other_programs_print_and_save_is_read() {
    for canonical in [TAK, "#..#./.#.../...##"] {
        let matrix = Matrix::of(canonical);
        let texts = [matrix.in_documents(), matrix.in_languages()].concat();
        for line_end in ["\n", "\r\n"] {
            let texts = texts.iter().map(|text| text.replace('\n', line_end)).collect_vec();
            assert_reads(Game::Tak, &texts.iter().map(String::as_str).collect_vec(), canonical);
        }
    }
}

#[test]
fn any_notation_with_any_remarks_gives_the_position_or_a_refusal() {
    let above = [
        "",
        "",
        "",
        "\n",
        "\u{feff}",
        "A penult\n",
        "# 1 of 10\n",
        "// 0 1 0\n",
        "% #./.#\n",
        "Table 1\n\n",
    ];
    let below = ["", "", "\n", "\n\n", "\nFound by hand.", "\n// ###", " \n% done"];
    let (mut rng, mut wrong, mut read, mut all) = (Rng::with_seed(4), Vec::new(), 0, 0);
    for _ in 0..300 {
        let canonical = random_position(&mut rng, Game::Tak).to_string();
        let matrix = Matrix::of(&canonical);
        let mut texts =
            [matrix.by_hand(&mut rng), matrix.in_documents(), matrix.in_languages()].concat();
        // Above one or two columns, a header of numbers is itself a row, and no reader could tell.
        if matrix.size().1 <= 2 && matrix.size() != (2, 2) {
            texts.pop();
        }
        for text in texts {
            let text = [rng.choice(above).unwrap(), &text, rng.choice(below).unwrap()].concat();
            let text = text.replace('\n', rng.choice(["\n", "\n", "\r\n", " \n"]).unwrap());
            let result = read_with(Game::Tak, &text, None, "");
            (read, all) = (read + usize::from(result.is_ok()), all + 1);
            let other = result.ok().filter(|position| *position != canonical);
            wrong.extend(other.map(|other| format!("{text:?} is {canonical}, not {other}")));
        }
    }
    wrong.sort_by_key(String::len);
    assert!(wrong.is_empty(), "{} misread:\n{}", wrong.len(), wrong.iter().take(40).join("\n"));
    assert!(4 * read > 3 * all, "only {read} of {all} were read");
}

#[test]
fn nothing_is_dropped_on_a_guess() {
    let faults = [
        ("#..\n#.#  # added\n.#.\n..#", "line 2, column 1: expected a row"),
        ("#.#  # added\n.#.\n..#", "line 1, column 1: this has two readings"),
        ("3 # . . top\n2 . # .\n1 . . #\n  a b c", "line 1, column 1: this has two readings"),
        ("# 1\n....\n.#.#", "the rows are ragged"),
        ("2 . * .\n1 # . .", "found '*'"),
        ("Penult\n---\n#-#\n-#-", "an underlined title"),
        ("yes no no\n0 1 0\n0 0 1", "line 1, column 1: this has two readings"),
        ("100% sure\n010\n001", "line 1, column 1: this has two readings"),
        ("0,1,2\n0,0,0\n1,0,0\n0,0,1", "add --notation frame"),
        (
            "[[0 1 ... 0]\n ...\n [1 0 ... 0]]",
            "'...' in row 1, column 3 of the board, which stands for",
        ),
        ("   0  1  ...  9\n0  0  1  ...  0\n1  1  0  ...  0", "'...'"),
        (r"\begin{matrix} 1 & \cdots \\ 0 & 1 \end{matrix}", "left out"),
        (r"\begin{matrix} 1 & 1 \\ 0 & 1 \end{matrix}^T", "changes the matrix"),
        (r"\begin{matrix} 1 & 1 \\ 0 & 1", "line 1"),
        ("| 1 | 0 |\n|---|---|\n| 0 | 1 |\n\n| 1 | 1 |", "line 5, column 1: this has two readings"),
        ("[1 1; 0 1]'", "found '''"),
        ("np.array([[1, 1], [0, 1]]).T", "'.T'"),
        ("Transpose[{{1, 1}, {0, 1}}]", "'Transpose' may change its matrix"),
        ("{{1, 1}, {0, 1}} // Transpose", "Transpose"),
        ("cbind(c(1, 1), c(0, 1))", "'cbind' may change its matrix"),
        ("Matrix([[1, 1], [0, 1]], scan = columns)", "'scan'"),
        ("Matrix(3, 3, [[1, 1], [0, 1]])", "do not fit"),
        ("matrix(c(1, 0, 1), nrow = 2)", "do not fit"),
        ("[[1,,0], [0,1]]", "found ','"),
        ("Columns 1 through 2\n\n1 0\n0 1\n\nColumns 3 through 4\n\n0 0\n1 1", "wrapped"),
        (
            "[Size \"3\"]\n\n1. a3 b2\n\n{1b1}\n1. -- c1",
            "line 6, column 1: the moves are not numbered in order: this starts a branch",
        ),
        ("[Size \"3\"]\n1. a3 b2 R-0 c1", "after the result"),
        ("[Size \"3\"]\n[Opening \"double black stack\"]\n1. 2a3 b2", "an opening with a stack"),
        ("[Size \"3\"]\n1. 2a3 b2", "'2a3' is a stack"),
    ];
    assert_refuses(Game::Tak, &faults);
    let texts = [
        "- #..\n- .#.\n- ..#",
        "- # . .\n- . # .\n- . . #",
        "| 1 | 0 | 0 |\n| 0 | 1 | 0 |\n| 0 | 0 | 1 |",
        "# | . | .\n. | # | .\n. | . | #",
        "[[1.0, -0.0, 0.0], [-0.0, 1.0, 0], [0, 0, 1]]",
        r"\begin{matrix}1&&\\&1&\\&&1\end{matrix}",
        "[Size \"3\"]\n1. a3 {wins 60 % of games} b2\n2. c1 {ok}",
    ];
    assert_reads(Game::Tak, &texts, "#../.#./..#");
}

#[test]
fn labels_that_may_be_sites_are_shown_both_ways() {
    for (text, labelled, literal) in [
        (",0,1\n0,0,0\n1,0,0", "../..", "..#/.../#.."),
        ("0,1\n1,0\n0,0", "#./..", ".#/#./.."),
        ("| | |\n|---|---|\n|x| |\n| |x|", "#./.#", "../#./.#"),
    ] {
        let error = read_with(Game::Tak, text, None, "").unwrap_err().to_string();
        for (notation, reading) in [(Notation::Frame, labelled), (Notation::Csv, literal)] {
            assert!(error.contains(&format!("'{reading}' as")), "{error}");
            assert!(error.contains(&format!("--notation {notation}")), "{error}");
            assert_eq!(read_with(Game::Tak, text, Some(notation), "").unwrap(), reading);
        }
    }
}

#[test]
fn exponents_and_old_line_ends_change_nothing() {
    for text in [
        "1E+00,0E+00,0E+00\n0e0,1e0,0e0\n0,0,1",
        "| a | b | c |\r|---|---|---|\r| 1 | 0 | 0 |\r| 0 | 1 | 0 |\r| 0 | 0 | 1 |\r",
    ] {
        let position = penult::Position::parse(penult::Game::Tak, text).unwrap();
        assert_eq!(position.to_string(), "#../.#./..#");
    }
}
