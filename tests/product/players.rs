//! Positions as the players of Connect Four, Hex and Gomoku write them.

use itertools::Itertools;
use penult::{Board, Play, Position, ReadOptions, Rules};
use serde_json::json;

use crate::support::Sandbox;

/// A game is its name, and perhaps a size after a space.
fn read(game: &str, text: &str) -> Result<String, String> {
    let (name, size) = game.split_once(' ').map_or((game, None), |(name, size)| (name, Some(size)));
    let rules = name.parse::<Rules>().unwrap().with_play(Play::Partisan).unwrap();
    let mut options = ReadOptions::default();
    options.size = size.map(|size| Board::parse(rules, size).unwrap());
    let read = Position::parse_with(rules, text, &options);
    read.map(|all| all.iter().join(" ")).map_err(|error| error.to_string())
}

/// Each text is also tried as Windows saves it.
fn as_saved<'a>(texts: impl Iterator<Item = &'a str>) -> impl Iterator<Item = String> {
    texts.flat_map(|text| [text.into(), format!("\u{feff}{}\r\n", text.replace('\n', "\r\n"))])
}

#[track_caller]
fn assert_reads(game: &str, texts: &[&str], expected: &str) {
    let results = as_saved(texts.iter().copied()).map(|text| (read(game, &text), text));
    let wrong = results.filter(|(read, _)| read.as_deref() != Ok(expected));
    let wrong = wrong.map(|wrong| format!("{wrong:?}")).join("\n");
    assert!(wrong.is_empty(), "expected {expected} from:\n{wrong}");
}

#[track_caller]
fn assert_refuses(game: &str, faults: &[(&str, &str)]) {
    let results = faults.iter().map(|(text, cause)| (text, cause, read(game, text)));
    let wrong =
        results.filter(|(_, cause, read)| !read.as_ref().is_err_and(|it| it.contains(*cause)));
    let wrong = wrong.map(|wrong| format!("{wrong:?}")).join("\n");
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
fn connect_four_is_read_from_columns_squares_and_frames() {
    let framed = |template: &str, symbols: [&str; 3], between: &str| {
        let rows = [".......", ".......", ".......", ".......", "...O...", "..OXX.X"];
        let row = |row: &str| {
            let cells = row.chars().map(|it| symbols[".XO".find(it).unwrap()]).join(between);
            template.replace('@', &cells)
        };
        rows.map(row).join("\n")
    };
    let texts = [
        "44537".into(),
        "4 4 5 3 7".into(),
        "4,4,5,3,7".into(),
        "44537 -2".into(),
        "d1 d2 e1 c1 g1".into(),
        "1. d1 d2 2. e1 c1 3. g1".into(),
        framed("@", [".", "R", "Y"], " "),
        framed("@", ["·", "🔴", "🟡"], "") + "\n1234567",
        framed("|@|", [" ", "X", "O"], "|"),
        framed("|@|", [" ", "R", "Y"], "|") + "\n---------------\n 1 2 3 4 5 6 7",
        framed("| @ |", [".", "X", "O"], " ") + "\n+---------------+\n  0 1 2 3 4 5 6",
        framed("|@|", [".", "x", "o"], "") + "\n+-------+\n 1234567",
        framed("| @ |\n+---+---+---+---+---+---+---+", [" ", "X", "O"], " | "),
        format!("  1   2   3   4   5   6   7\n{}", framed("│ @ │", [" ", "X", "O"], " │ ")),
        format!("Yellow to move\n{}", framed("@", [".", "R", "Y"], "")),
    ];
    let expected = "......./......./......./......./...O.../..OXX.X";
    assert_reads("connect4", &texts.each_ref().map(String::as_str), expected);
    assert_reads("connect4", &["2121"], "......./......./......./......./OX...../OX.....");
    assert_reads("connect4 3x2", &["112", "a1 a2 b1"], "../O./XX");
    assert_refuses(
        "connect4",
        &[
            ("4480", "there is no column 8"),
            ("3302", "they count from 1"),
            ("4444444", "column 4 of 6×7 Connect Four (6 rows and 7 columns) is full"),
            ("d2 d1", "'d2' has nothing below it"),
            ("Connect Five\n4453", "other rules"),
            ("Pop Out\n4453", "other rules"),
        ],
    );
    assert_refuses("connect4 4x12", &[("1012", "need spaces")]);
}

#[test]
fn a_stated_turn_is_honoured_or_refused() {
    let texts = [
        "O to move\n.../X../OOX",
        ".../X../OOX\nO's turn",
        "// Yellow to play\n.../R../YYR",
        "Next player: O\n...\nX..\nOOX",
        r#"{"position": ".../X../OOX", "to_move": "O"}"#,
        "x3/1,x2/2,2,1 2 3",
    ];
    assert_reads("connect4", &texts, ".../O../XXO");
    assert_reads("connect4", &["X to move\n.../X../OOX", ".../X../OOX"], ".../X../OOX");
    assert_refuses(
        "connect4",
        &[
            ("X to move\n.../.../XOX", "X is said to move"),
            ("X to move\n443", "one colour is to move"),
            ("O to move\n.../X../OOX\nX to move", "turns that the text states"),
            ("Opponent to move\n.../X../OOX", "words on the turn"),
            ("O starts\n.../X../OOX", "words on the turn"),
        ],
    );
    let sandbox = Sandbox::new();
    sandbox.write("p", "O to move\n...\nX..\nOOX");
    let run = sandbox.run("solve connect4 p --quiet").exits(0);
    assert!(run.stderr.contains("the colours of the text are exchanged"), "{}", run.stderr);
}

#[test]
fn gomoku_is_read_from_moves_and_records() {
    let row = |text: &str| format!("{text:.<15}");
    let mut rows = vec![row(""); 15];
    (rows[6], rows[7], rows[13]) = (row("........O"), row(".......X"), row("X"));
    let texts = [
        "h8 i9 a2",
        "H8I9A2",
        "h8i9a2",
        "1. h8 i9\n2. a2",
        "(;FF[4]GM[4]SZ[15];B[hh];W[ig];B[an])",
        "(;GM[4]RU[Freestyle]PB[a1]\n;B[hh]C[not \\[b2\\]];W[ig];B[an])",
        "(;GM[4]AB[hh][an]AW[ig])",
        "Piskvorky 15x15, 11:11, 0\n8,8,0\n9,7,15\n1,14,3\none.exe\ntwo.exe\n-1",
    ];
    assert_reads("gomoku", &texts, &rows.join("/"));
    assert_reads("gomoku", &["2 O . .\n1 . . X\n0 X . .\n  0 1 2"], "O../..X/X..");
    assert_reads("gomoku", &["(;GM[4]SZ[3:2];B[cb])", "Piskvorky 3x2, 1:1, 0\n3,2,0"], ".../..X");
    assert_refuses(
        "gomoku",
        &[
            ("(;GM[4]RU[Renju];B[hh])", "'Renju' names other rules"),
            ("Renju\nh8 i9", "'Renju' names other rules"),
            ("Piskvorky 15x15, 11:11, 0\n8,8,0\na.zip\nb.zip\n-1\n1,Standard", "other rules"),
            ("(;GM[4];B[hh](;W[aa])(;W[bb]))", "has a branch"),
            ("(;GM[1]SZ[19];B[hh])", "GM[1] is neither"),
            ("(;GM[11];B[a1])", "a game of Hex"),
            ("(;GM[4];B[hh];W[hh])", "already holds"),
            ("(;GM[4];B[hh];W[zz])", "is not a square"),
            ("(;GM[4];B[hh]", "not SGF"),
        ],
    );
    assert_refuses("gomoku 9", &[("(;GM[4]SZ[15];B[aa])", "but the board is 9×9")]);
}

#[test]
fn hex_has_a1_at_its_acute_top_left_corner() {
    let texts = [
        "3x3: c1 a2 b2",
        "(;FF[4]GM[11]SZ[3];B[c1];W[a2];B[b2])",
        "(;GM[11]SZ[3];B[c1];W[swap-sides];W[a2]C[not (a3)];B[b2];W[resign])",
        "(;FF[4]EV[hex]SZ[3];W[ca];B[ab];W[bb])",
        "https://hexworld.org/board/#3c1,c1a2b2",
        "hexworld.org/board/#3nr9,c1:Sa2b2,a3",
        ". . X\n O X .\n  . . .",
        ". | . | X\n  O | X | .\n    . | . | .",
        " a b c\n1 . . X\n 2 O X .\n  3 . . .",
        "  a  b  c\n 1\\.  .  B\\1\n  2\\W  B  .\\2\n   3\\.  .  .\\3\n      a  b  c",
    ];
    assert_reads("hex", &texts, "..X/OX./...");
    assert_reads("hex 3", &["a1 a2"], "X../O../...");
    assert_refuses(
        "hex",
        &[
            ("  . . X\n O X .\n. . .", "slants to the left"),
            (". . X\n O X .\n. . .", "zigzag"),
            ("  .\n X .\n. O .\n . .\n  .", "diamond"),
            ("\t.\t\nX\t\tO\n\t.\t", "diamond"),
            ("3 . . X\n2 O X .\n1 . . .", "two readings"),
            ("X,.,.,\n,.,O,.", "gaps between its cells"),
            ("3x3: a1 b2 swap-pieces", "only the second move"),
            ("3x3: a2 swap", "swap-pieces or swap-sides"),
        ],
    );
    let sandbox = Sandbox::new();
    let run = sandbox.run("check hex .X./.X./O.O --play partisan --json").exits(1);
    assert_eq!(run.json()["threats"]["X"], json!(["b3"]));
    sandbox.run("draw hex b1 --size 2").exits(0).prints("  1  . #\n   2  . .\n");
}

/// Black's a2 becomes White's b1, and Black plays c3. White has then moved first, so all is exchanged again.
#[test]
fn a_swap_of_pieces_and_a_turn_of_white_transpose_the_board() {
    let texts = [
        "3x3: a2 swap-pieces c3",
        "(;GM[11]SZ[3];B[a2];W[swap-pieces];B[c3])",
        "(;SZ[3];W[ab];B[swap];W[cc])",
        "hexworld.org/board/#3,a2:sc3",
        "(;GM[11]SZ[3]AW[b1]AB[c3]PL[W])",
        "White to move\n. W .\n . . .\n  . . B",
    ];
    assert_reads("hex", &texts, ".../X../..O");
}

#[test]
fn the_strategies_that_were_stored_for_hex_keep_their_meaning() {
    for name in ["hex-4x4-strategy", "hex-partisan-5x5-strategy"] {
        Sandbox::with_certificate(&format!("instances/winners/{name}")).run("verify c").exits(0);
    }
}

#[test]
fn an_oblong_board_with_gravity_says_which_side_is_which() {
    let sandbox = Sandbox::new();
    for size in ["4wx3h", "3hx4w", "3x4", "3H×4W"] {
        sandbox.run(&format!("solve connect4 {size}")).exits(0).prints("3 rows and 4 columns");
    }
    for command in ["solve connect4 7x6", "check connect4 d1 --size 7x6", "count connect4 7x6"] {
        sandbox.run(command).is_refused("write 7wx6h or 6x7 for the usual board");
    }
    for (size, words) in [("7wx6h", "6 rows and 7 columns"), ("6wx7h", "7 rows and 6 columns")] {
        sandbox.run(&format!("check connect4 d1 --size {size}")).exits(1).prints(words);
    }
    sandbox.run("solve connect4 4wx4w").is_refused("4wx4w");
    sandbox.run("solve connect4 12").is_refused("two readings");
}

#[test]
fn rules_and_tall_cells_are_no_rows() {
    let texts = [
        "| X |   |   |\n| - | - | - |\n|   | O |   |\n|   |   |   |",
        "| a | b | c |\n|-|-|-|\n| 1 | 0 | 0 |\n| 0 | 2 | 0 |\n| 0 | 0 | 0 |",
        "│X│-│-│\n│-│O│-│\n│-│-│-│",
        "| a | b | c |\n| - | - | - |\n| X | - | - |\n| - | O | - |\n| - | - | - |",
        "Unlike 4x4, a1 and c1 are alike.\n\n| X | . | . |\n|---|---|---|\n| . | O | . |\n| . | . | . |",
        "# A1\nX..\n.O.\n...",
        "X| | \n-|-|-\n |O| \n-|-|-\n | | ",
        "   |   |   \n X | - | - \n___|___|___\n   |   |   \n - | O | - \n___|___|___\n   |   |   \n - | - | - \n   |   |   ",
        "ans =\n\n  3×3 int8 matrix\n\n 1 0 0\n 0 2 0\n 0 0 0",
    ];
    assert_reads("tic-tac-toe", &texts, "X../.O./...");
    let middle = "   |   |   \n-----------\n   | X |   \n-----------\n   |   |   ";
    assert_reads("tic-tac-toe", &[middle], ".../.X./...");
    assert_refuses(
        "tic-tac-toe",
        &[
            ("X|O|X\n_|_|_\n | | ", "two readings"),
            ("X..\n.O.\n+++\n...\n...", "one row or several"),
            ("#DIV/0!,0,0\n0,1,0\n0,0,0", "two readings"),
            ("X O\n   \nO X", "its spaces are empty sites"),
            ("| X   O |\n| O   X |\n| X   O |", "its spaces are empty sites"),
            (r#"["XO ", "   ", "   "]"#, "its spaces are empty sites"),
            ("X0./.../...", "a zero is a stone"),
            ("moves = [(1, 1), (0, 2), (2, 0)]", "rows or coordinates"),
            ("[[1;0;0] [2;0;0]]", "may be a column"),
        ],
    );
}

#[test]
fn no_word_on_the_turn_the_rules_or_the_size_is_dropped() {
    let above = |title: &str| format!("{title}\n...\nX..\nOOX");
    let honoured =
        ["Next: Y", "// W to play", "# Current player: O", "O (Yellow) to move"].map(above);
    assert_reads("connect4", &honoured.each_ref().map(String::as_str), ".../O../XXO");
    for title in [
        "O (Red) to move",
        "X = Yellow, O = Red. Red to move",
        "Misère, X to move",
        "# Yellow moves first",
        "Y goes first",
        "Player: 2",
        "Blue to move",
    ] {
        assert_refuses("connect4", &[(&above(title), "words on the turn or the rules")]);
    }
    let object = |field: &str| format!(r#"{{"board": ".../X../OOX", {field}}}"#);
    assert_reads("connect4", &[&object(r#""currentPlayer": "O", "id": 7"#)], ".../O../XXO");
    for field in
        [r#""player": "O""#, r#""xIsNext": false"#, r#""title": "O to move""#, r#""moves": ["a3"]"#]
    {
        assert_refuses("connect4", &[(&object(field), "may change the position")]);
    }
    assert_refuses(
        "connect4",
        &[
            (&object(r#""game": "renju""#), "this is about 'renju'"),
            (&object(r#""play": "misere""#), "other rules"),
            ("Columns counted from 0\n3342", "count from 1"),
            ("Five in a row\n4453", "other rules"),
            ("6 columns, 7 rows\n4453", "not the size of the usual"),
            ("# 5x5\nd1", "not the size of the usual"),
        ],
    );
    let usual = ["Four in a row, 7 columns\n4", "https://example.org/?pos=444", "Moves: 444"];
    assert!(
        usual.iter().all(|text| read("connect4", text).is_ok_and(|it| it.ends_with("/...X...")))
    );
    assert_refuses(
        "gomoku",
        &[
            ("Board size: 19\nh8 i9", "not the size of the usual"),
            ("# Black\nh8 h9\n# White\ni8 i9", "words on the turn"),
            ("(;GM[4]C[Renju rules];B[hh])", "other rules"),
            ("(;SZ[19]KM[6.5];B[pd])", "a game of Go"),
        ],
    );
    assert_reads(
        "gomoku",
        &["(;GM[4]SZ[3]RU[Gomoku]AB[aa:ba]AW[cc][ac]GN[White to play])"],
        "OO./.../X.X",
    );
    assert_reads("hex 3", &["1... b1 2. c3", "1. -- b1 2. c3"], ".../X../..O");
    assert_reads(
        "hex",
        &["= \n  e8b1f2a94c03d7e6\n  a  b\n 1\\B  .\\1\n  2\\.  .\\2\n     a  b"],
        "X./..",
    );
    assert_refuses(
        "hex",
        &[
            ("|  . X .|\n| . O . |\n|. . .  |", "slants to the left"),
            ("2  . X\n 1  . .\n     a b", "two readings"),
        ],
    );
}

#[test]
fn a_picture_of_a_game_reads_back_as_its_end() {
    let sandbox = Sandbox::new();
    for format in ["text", "svg", "tikz"] {
        sandbox.write(
            "p",
            sandbox.run(&format!("draw tak 3 --moves 'b2 a1' --format {format}")).exits(0).stdout,
        );
        assert_eq!(sandbox.run("check tak p --json").json()["position"], ".../.#./#..");
    }
}

#[test]
fn no_jumble_of_records_and_drawings_causes_a_panic() {
    let pieces = "X¦O¦.¦R¦0¦1¦2¦4¦-¦_¦|¦│¦─¦+¦/¦\\¦,¦;¦:¦ ¦ ¦\t¦\n¦\n¦\r¦é¦a1¦b2¦a b¦1.¦...¦--¦3x3¦swap-pieces¦pass¦(;¦)¦(¦\
        GM[4]¦GM[11]¦SZ[3]¦;B[aa]¦;W[b2]¦AB[aa:bb]¦PL[W]¦C[¦[¦]¦{¦}¦\"¦{\"board\":¦Piskvorky 3x3,¦1,1,0¦hexworld.org/board/#3,¦\
        :s¦O to move¦# ¦Title¦As text: ¦size ¦//";
    let (pieces, mut rng) = (pieces.split('¦').collect_vec(), fastrand::Rng::with_seed(5));
    for _ in 0..60_000 {
        // A few pieces at a time make texts that get further than a mixture of all would.
        let few = (0..rng.usize(2..9)).map(|_| pieces[rng.usize(..pieces.len())]).collect_vec();
        let text: String = (0..rng.usize(..16)).map(|_| few[rng.usize(..few.len())]).collect();
        let game =
            rng.choice(["connect4", "connect4 3", "gomoku 3", "hex", "hex 3", "dnb"]).unwrap();
        let Ok(positions) = read(game, &text) else { continue };
        for position in positions.split(' ').filter(|position| position.contains('/')) {
            assert_eq!(read(game, position).as_deref(), Ok(position), "{game}: {text:?}");
        }
    }
}
