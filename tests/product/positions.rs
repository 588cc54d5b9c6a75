//! The reader of positions, through the library.

use std::fmt::Write;

use fastrand::Rng;
use itertools::Itertools;
use penult::{Board, Error, Game, Notation, Position, ReadOptions, Setting, check};

/// It has no symmetry, so a reader that turns or flips it fails.
pub const TAK: &str = "..../.#.#/#.#./##..";
const DNB: &str = "#.#/##../.../..../.##";

pub fn read_with(
    game: Game,
    text: &str,
    notation: Option<Notation>,
    size: &str,
) -> Result<String, Error> {
    let mut options = ReadOptions::default();
    (options.notation, options.size) = (notation, Board::parse(game, size).ok());
    Ok(Position::parse_all(game, text, &options)?.iter().join(" "))
}

#[track_caller]
pub fn assert_reads(game: Game, texts: &[&str], expected: &str) {
    let results = texts.iter().map(|text| (text, read_with(game, text, None, "")));
    let wrong = results.filter(|(_, read)| !read.as_ref().is_ok_and(|read| read == expected));
    let wrong = wrong.map(|wrong| format!("{wrong:?}")).join("\n");
    assert!(wrong.is_empty(), "expected {expected} from:\n{wrong}");
}

#[track_caller]
pub fn assert_refuses(game: Game, faults: &[(&str, &str)]) {
    let results = faults.iter().map(|(text, cause)| (text, cause, read_with(game, text, None, "")));
    let wrong = results.filter(|(_, cause, read)| {
        !read.as_ref().is_err_and(|error| error.to_string().contains(*cause))
    });
    let wrong = wrong.map(|wrong| format!("{wrong:?}")).join("\n");
    assert!(wrong.is_empty(), "{wrong}");
}

pub fn random_position(rng: &mut Rng, game: Game) -> Position {
    let mut side = || if rng.u8(..30) == 0 { rng.usize(9..=32) } else { rng.usize(1..=6) };
    let board = Board::new(game, side(), side()).unwrap();
    let density = rng.u8(..);
    let fill = |symbol| if symbol == '.' && rng.u8(..) < density { '#' } else { symbol };
    let text: String = Position::empty(board).to_string().chars().map(fill).collect();
    Position::parse(game, &text).unwrap_or_else(|_| Position::empty(board))
}

#[test]
fn rows_of_symbols() {
    let texts = [
        TAK,
        "....|.#.#|#.#.|##..",
        "----/-X-x/X-x-/XX--",
        "0000\n0101\n1010\n1100\n",
        "____\r\n_■_■\r\n■_■_\r\n■■__\r\n",
        "\u{feff}□□□□\r□█□█\r█□█□\r██□□",
        "\n  . . . .\n\n  . # . #\n\t#\t.\t#\t.\n  #\u{a0}# . .  \n\n",
        "....\n.#.#\n\n#.#.\n##..",
        "..../\n.#.#/\n#.#./\n##..",
        "0 0 0 0 / 0 1 0 1 / 1 0 1 0 / 1 1 0 0",
        "0.0 0.0 0.0 0.0\n0.000e+00 1.000e+00 0.0 1.0\n1.0 0.0 1.0 0.0\n1. 1. 0. 0.",
        "\"..../.#.#/#.#./##..\"",
    ];
    assert_reads(Game::Tak, &texts, TAK);
}

#[test]
fn titles_comments_and_labels() {
    let rows = "....\n.#.#\n#.#.\n##..";
    let titles = [
        "A penult",
        "# my penult",
        "# k=6",
        "// ####",
        "% 1,0,1,0",
        "4x4",
        "4",
        "4 4",
        "No. 12",
        "Figure 1\n--------",
        "Figure 1\n====\n",
        "## Results",
        "(a) Smallest",
        "1. Move a1",
        "[draft]",
        "n=4, k=6",
        "L(4) = 6",
        "Rows: 4, Cols: 4",
        "P1",
        "Date: 2024-01-10",
        "棋盘",
        "```",
    ];
    let texts = titles.map(|title| format!("{title}\n{rows}"));
    assert_reads(Game::Tak, &texts.each_ref().map(String::as_str), TAK);
    let texts = [
        "....// top\n.#.#\n#.#.\n##..%bottom",
        "Matrix No. 1, to be continued...\n....\n.#.#\n#.#.\n##..",
        "....  // top\n.#.#\n# the middle\n#.#. % third\n##..\nFound by hand.",
        "  4  . . . .\n  3  . # . #\n  2  # . # .\n  1  # # . .\n     a b c d",
        "  A B C D\n4 0 0 0 0\n3 0 1 0 1\n2 1 0 1 0\n1 1 1 0 0\n  A B C D",
        "  4  . * . .\n  3  . o . #\n  2  # ! # .\n  1  # o . .\n     a b c d\n\nAs text: ..../.#.#/#.#./##..",
    ];
    assert_reads(Game::Tak, &texts, TAK);
}

#[test]
fn spreadsheets() {
    let texts = [
        "0,0,0,0\n0,1,0,1\n1,0,1,0\n1,1,0,0",
        "sep=;\r\n0; 0; 0; 0;\r\n0; 1; 0; 1;\r\n1; 0; 1; 0;\r\n1; 1; 0; 0;\r\n",
        "Penult,,,,\n,,,,\n,0,0,0,0\n,0,1,0,1\n,1,0,1,0\n,1,1,0,0\n,,,,",
        ",,,\n,x,,x\nx,,x,\nx,x,,",
        "FALSE,FALSE,FALSE,FALSE\nFALSE,TRUE,FALSE,TRUE\nTrue,False,True,False\ntrue,true,false,false",
        ",,,\n,1,,1\n1,,1,\n1,1,,\n",
        ";;;\n;#;;#\n#;;#;\n#;#;;",
        "\t\t\t\n\t#\t\t#\n#\t\t#\t\n#\t#\t\t\n",
        "\"\",\"\",\"\",\"\"\n\"\",\"X\",\"\",\"X\"\n\"X\",,\"X\",\nX,X,,",
        "0,,0,\n,1,,1\n1,,1,\n1,1,,",
        ",a,b,c,d\n4,,,,\n3,,x,,x\n2,x,,x,\n1,x,x,,",
        "\ta\tb\tc\td\n4\t\t\t\t\n3\t\tx\t\tx\n2\tx\t\tx\t\n1\tx\tx\t\t",
        ",0,1,2,3\n0,0,0,0,0\n1,0,1,0,1\n2,1,0,1,0\n3,1,1,0,0",
    ];
    assert_reads(Game::Tak, &texts, TAK);
    assert_reads(Game::Dnb, &["1,0,1,\n1,1,0,0\n0,0,0,\n0,0,0,0\n0,1,1,"], DNB);
}

#[test]
fn lists_of_lists() {
    let texts = [
        "[[0,0,0,0],[0,1,0,1],[1,0,1,0],[1,1,0,0]]",
        "# mine\nboard = [\n (0, 0, 0, 0),  # top\n (0, 1, 0, 1),\n (1, 0, 1, 0),\n (1, 1, 0, 0,),\n]",
        "[[False,false,None,null],['.','#','',\"x\"],[True,0,true,0],[1.0,'\\u25a0',' ',0.0]]",
        "np.array([[0, 0, 0, 0], [0, 1, 0, 1], [1, 0, 1, 0], [1, 1, 0, 0]])",
        "[[0. 0. 0. 0.]\n [0. 1. 0. 1.]\n [1. 0. 1. 0.]\n [1. 1. 0. 0.]]",
        "[0 0 0 0]\n[0 1 0 1]\n[1 0 1 0]\n[1 1 0 0]",
        "```json\n[[0,0,0,0],[0,1,0,1],[1,0,1,0],[1,1,0,0]]\n```",
        "['....', '.#.#', '#.#.', '##..']",
        r#"{"game": "tak", "position": "....\/.#.#\/#.#.\/##.."}"#,
        r#"{"drawings": [{"position": "..../.#.#/#.#./##.."}]}"#,
        r#"{"witnesses": {"6": "..../.#.#/#.#./##.."}}"#,
        r#"{"position": "4x4: b3 d3 a2 c2 a1 b1"}"#,
    ];
    assert_reads(Game::Tak, &texts, TAK);
    assert_reads(Game::Dnb, &["[[1,0,1],[1,1,0,0],[0,0,0],[0,0,0,0],[0,1,1]]"], DNB);
}

#[test]
fn the_notations_of_tak() {
    let texts = [
        "x4/x,1,x,2/2,x,1,x/1,1,x2",
        "x,x,x,x/x1,1,x,2/2,x,1,x/1,1,x2 2 14",
        "[TPS \"x4/x,1,x,2/2,x,1,x/1,1,x2 1 4\"]",
        "4: b3 d3 a2 c2 a1 b1",
        "My penult\nsize = 4X4\nB3, D3; a2\nc2 a1 b1.",
        "[Player1 \"A b2\"]\n[Size \"4\"]\n\n1. b3 Fd3' {not c4,\n% nor Sa4}\n2.a2?! c2\n3. a1 b1'' 1/2-1/2",
        "[Size \"4\"] [TPS \"x4/x,1,x,2/x4/1,x3 2 2\"]\n2. -- a2 3. c2 b1 R-0",
    ];
    assert_reads(Game::Tak, &texts, TAK);
    for text in ["b3 d3 a2 c2 a1 b1", "['b3', 'd3', 'a2', 'c2', 'a1', 'b1']"] {
        assert_eq!(read_with(Game::Tak, text, None, "4").unwrap(), TAK);
    }
    let far = read_with(Game::Tak, "x1 af1", Some(Notation::Squares), "1x32").unwrap();
    assert_eq!(far, format!("{}#.......#", ".".repeat(23)));
}

#[test]
fn dots_and_lines() {
    let texts = [
        "+-+ +-+\n| |\n+ + + +\n\n+ +-+-+",
        "+-+ +-+/| |/+ + + +//+ +-+-+",
        "Title\r\n\t+--+  +--+\r\n\t|  |\r\n\t|  |\r\n\t+  +  +  +\r\n\t+  +--+--+\r\n",
        "3 +---+   +---+\n  |   |\n2 +   +   +   +\n\n1 +   +---+---+\n  a   b   c   d",
        "3x4: a3-b3 d3-c3 a2-a3 B3-B2 b1-c1 c1-d1",
        "101|1100|000|0000|011",
    ];
    assert_reads(Game::Dnb, &texts, DNB);
}

#[test]
fn many_positions() {
    let texts = [
        "#./.#\n../..\n",
        "// two\n#./.#  // penult\n\n../..\nFound 2 classes.",
        "First\n#.\n.#\nSecond\n..\n..",
        "# first\n#.\n.#\n\n# second\n..\n..",
        "2 # .\n1 . #\n\n2 . .\n1 . .",
        "  a b\n2 # .\n1 . #\n\n  a b\n2 . .\n1 . .",
        "1,x/x,2 1 2\nx2/x2 1 1",
        "[Size \"2\"]\n1. a2 b1\n[Size \"2\"]",
        "[[[1,0],[0,1]], [[0,0],[0,0]]]",
        "[[1,0],[0,1]]\n[[0,0],[0,0]]",
        r##"{"positions": ["#./.#", "../.."]}"##,
    ];
    assert_reads(Game::Tak, &texts, "#./.# ../..");
    assert_reads(Game::Tak, &["#./.#\n.../...", "#.\n.#\n\n...\n..."], "#./.# .../...");
}

#[test]
fn a_text_with_two_readings_names_the_flag_for_each() {
    use Notation::{Blocks, Csv, Grid, Lines, Single, Tps};
    for (text, readings) in [
        ("x,1/1,x", &[(Tps, ".#/#."), (Grid, "##/##")][..]),
        ("x,x\nx,x", &[(Tps, "../.."), (Grid, "##/##")]),
        ("#.\n.#\n\n..\n..", &[(Blocks, "#./.# ../.."), (Single, "#./.#/../..")]),
        (
            "#.../....\n..../...#",
            &[(Lines, "#.../.... ..../...#"), (Single, "#.../..../..../...#")],
        ),
        ("2: a2\nSecond\nb1", &[(Blocks, "#./.. ../.#"), (Single, "#./.#")]),
        ("2: a2\n\nSecond\n\nb1", &[(Blocks, "#./.. ../.#"), (Single, "#./.#")]),
        ("#./.#\n..", &[(Lines, "#./.# .."), (Single, "#./.#/..")]),
        ("x,,\n,x,", &[(Csv, "#../.#.")]),
        ("1,0,\n0,1,\n0,0,", &[(Csv, "#../.#./...")]),
        ("1 #.\n2 ..\n3 ..", &[(Grid, "#./../..")]),
        ("---\n#..\n.#.", &[(Grid, ".../#../.#.")]),
        ("# 1\n0 1", &[(Grid, "##/.#")]),
        ("#x/x#", &[(Grid, "##/##")]),
        ("#  \n # \n  #", &[(Grid, "#/#/#")]),
    ] {
        for &(notation, expected) in readings {
            assert_refuses(Game::Tak, &[(text, &format!("--notation {notation}"))]);
            assert_eq!(read_with(Game::Tak, text, Some(notation), "").unwrap(), expected);
        }
    }
    for (text, size, expected) in [
        ("#.\n.#\n\n..\n..", "2", "#./.# ../.."),
        ("#.\n.#\n\n..\n..", "4x2", "#./.#/../.."),
        ("#..\n.#.", "1x3", "#.. .#."),
        ("x,,\n,x,", "2x3", "#../.#."),
    ] {
        assert_eq!(read_with(Game::Tak, text, None, size).unwrap(), expected);
    }
    assert_eq!(read_with(Game::Tak, "#|.\n.|#", Some(Lines), "").unwrap(), "#/. ./#");
    assert_eq!(read_with(Game::Tak, "2: a1 b2\na1", Some(Lines), "").unwrap(), ".#/#. ../#.");
}

#[test]
fn a_faulty_row_is_never_taken_for_a_title() {
    let faults = [
        ("ooo\n#..\n.#.", "line 1, column 1: found 'o'"),
        ("# o .\n. # .\n. . #", "line 1, column 3: found 'o'"),
        ("BWWB\n....\n....", "line 1, column 1: found 'B'"),
        ("#.. top row\n.#.\n..#", "line 1, column 1: this has two readings"),
        ("3 # . . top row\n2 . # .\n1 . . #", "line 1, column 1: this has two readings"),
        ("1,0,0\n0,1,0\n0,0,blue", "line 3, column 1: this has two readings"),
        ("#..\nabd\n.#.", "line 2, column 1: expected a row"),
        ("#./.#\n../.. empty\n#./..", "line 2, column 1: this has two readings"),
        ("#./.#\nEmpty: ../..", "line 2, column 8: this has two readings"),
        ("about 1,0,0\n0,1,0\n0,0,1", "line 1, column 1: this has two readings"),
        (",a,b\nabout 3,,\n2,x,\n1,,x", "line 2, column 1: expected a row"),
        ("0,1,2\n0,0,0\n1,0,0", "line 1, column 5: found '2'"),
        ("2 0\n1 0", "line 1, column 1: found '2'"),
        ("Board: #..\n       .#.\n       ..#", "line 1, column 1: this has two readings"),
        ("row3 # . .\n. # .\n. . #", "line 1, column 1: this has two readings"),
        ("#..(top)\n.#.\n..#", "line 1, column 1: this has two readings"),
        ("Matrix [1 0 0]\n0 1 0\n0 0 1", "line 1, column 1: this has two readings"),
        ("#..\n.#.\n..#: bottom row", "line 3, column 1: this has two readings"),
        ("…#\n.##.\n#..#", "line 1, column 1: found '…'"),
        ("—-\n-X-\n--X", "line 1, column 1: found '—'"),
        ("1,x/x,2 1 2\nx2/x2 1 1 empty board", "line 2, column 1: this has two readings"),
        ("1,x/x,2 1 2\nTPS: x2/x2 1 1", "line 2, column 6: this has two readings"),
        ("first: [[0,0],[0,0]]\n[[1,0],[0,1]]", "line 1, column 8: this has two readings"),
    ];
    assert_refuses(Game::Tak, &faults);
    assert_refuses(
        Game::Dnb,
        &[("Board: + +\n\n       +-+", "line 1, column 1: this has two readings")],
    );
}

#[test]
fn a_fault_gives_its_line_and_column() {
    let faults = [
        (" \n", "empty"),
        ("no rows here", "line 1, column 1: found no board"),
        ("\u{feff}Title\r\n\r\n  ■ □\r\n  □ o", "line 4, column 5: found 'o' in row 2, column 2"),
        ("../../.", "line 1, column 7: the rows are ragged: row 3 has length 1, but should have 2"),
        ("..\n.?", "line 2, column 2: found '?'"),
        ("1 -1\n-1 1", "line 1, column 3: found '-1'"),
        ("1,0;0,1", "line 1, column 3: found '0;0'"),
        ("\"1\",\"0\"\n\"0\",\"7\"", "line 2, column 6: found '7'"),
        ("3 * . .\n2 . * .\n1 . . .", "line 1, column 3: found '*'"),
        ("4 #..\n3 .#.\n2 ..#", "line 1, column 1: the board has 3 rows"),
        ("2 # .\n1 . #\n  a b c", "line 3, column 3: these labels are for 3 columns"),
        ("x2,1S/x3", "line 1, column 4: '1S' is a wall"),
        ("x3/2C,x2", "line 1, column 4: '2C' is a capstone"),
        ("x,x,x/x,11,x 1 2", "line 1, column 9: '11' is a stack"),
        ("x3/x2,1,1", "line 1, column 4: the rows are ragged"),
        ("x99999999999/x2", "limit of 1000"),
        ("a1 b2", "line 1, column 1: names do not give the size"),
        ("3: a1 d2", "line 1, column 7: 'd2' is not a square of 3×3 Tak"),
        ("3: a1 b2 a1", "line 1, column 10: 'a1' already holds a token"),
        ("[Size \"3\"]\n1. a1 Sb2", "line 2, column 7: 'Sb2' is a wall"),
        ("[Size \"3\"]\n1. a1 Cb2", "line 2, column 7: 'Cb2' is a capstone"),
        ("[Size \"3\"]\n1. a1 b2\n2. 2a1>11", "line 3, column 4: '2a1>11' is the move of a stack"),
        ("[Size \"3\"]\n1. a1 {b2", "line 2, column 7: this comment has no closing"),
        ("[Size \"3\"]\n[TPS \"x2/x2 1 1\"]", "line 2, column 7: the TPS tag is 2×2"),
        ("[[1,0],\n [0,2]]", "line 2, column 5: found '2'"),
        ("[[1,0],\n [0]]", "line 2, column 2: the rows are ragged"),
        ("[['■',0],\n ['■',x]]", "line 2, column 7: this is neither JSON nor"),
        ("['..',\n '.o']", "line 2, column 4: found 'o'"),
        ("[1,0,0,1]", "expected a list of rows"),
        (r#"{"game": "tic", "position": "../.."}"#, "about Tic, not Tak"),
        (r#"{"positions": []}"#, "found no board"),
    ];
    assert_refuses(Game::Tak, &faults);
    let faults = [
        ("+-+\n |\n+-+", "line 2, column 2: '|' is not below a dot"),
        ("+-+\n+--+", "line 2, column 4: this dot does not line up"),
        ("+-+\n| |", "line 2, column 1: a picture must start and end"),
        ("+=+\n+ +", "line 1, column 2: found '='"),
        ("+-+\n|\n  |\n+-+", "line 3, column 3: these edges differ"),
        ("2: a1-b2", "line 1, column 4: 'a1-b2' is not an edge"),
    ];
    assert_refuses(Game::Dnb, &faults);
}

#[test]
fn a_text_past_a_limit_is_refused() {
    for (text, limit) in [
        (".".repeat(1001), "or to 1000"),
        (".".repeat(9999), "1000 on each side"),
        (".\n".repeat(9999), "1000 on each side"),
        (".".repeat(5 << 20), "4 MiB"),
        (".".repeat(17 << 20), "16 MiB"),
        ("\n".repeat(1_000_000) + ".", "1000000 lines"),
        ("[Size \"32\"]\n".repeat(16_000), "16000000 sites"),
        ("[".repeat(9999) + &"]".repeat(9999), "nested too deeply"),
    ] {
        let error = read_with(Game::Tak, &text, None, "").unwrap_err().to_string();
        assert!(error.contains(limit), "{error}");
    }
}

#[test]
fn patterns_take_the_same_notations() {
    let pattern = |game, text: &str| {
        let setting = Setting::from(Board::new(game, 2, 2).unwrap()).with_pattern(text);
        setting.map(|setting| setting.pattern().unwrap()).map_err(|error| error.to_string())
    };
    for text in ["#?/.?", "X ?|- ?", "1,?\n,?", "[[1,'?'],[0,'?']]", "2 # ?\n1 . ?\n  a b"] {
        assert_eq!(pattern(Game::Tak, text).unwrap(), "#?/.?", "{text}");
    }
    assert_eq!(pattern(Game::Dnb, "+-+\n? |\n+ +").unwrap(), "#/?#/.");
    for text in ["x,\n,x", "a1 b2"] {
        assert!(pattern(Game::Tak, text).unwrap_err().contains("empty, or free"), "{text}");
    }
}

#[test]
fn a_label_without_sites_is_no_board() {
    for text in ["+", "1  +\n   a", "1x1:"] {
        assert!(Position::parse(Game::Dnb, text).is_err(), "{text:?}");
    }
}

#[test]
fn one_position_is_read_as_many_are() {
    for (text, expected) in [("#\t\t\n\t#\t\n\t\t", "#../.#./..."), ("\u{feff}# .\r. #", "#./.#")] {
        assert_eq!(Position::parse(Game::Tak, text).unwrap().to_string(), expected);
    }
    let error = Position::parse(Game::Tak, "../..\n.../...").unwrap_err();
    assert_eq!(error.to_string(), "expected one board, but the text holds 2");
}

#[test]
fn what_the_program_prints_is_read_back() {
    let mut rng = Rng::with_seed(1);
    for game in [Game::Tak, Game::Tic, Game::Dnb].into_iter().cycle().take(600) {
        let positions = (0..rng.usize(1..4)).map(|_| random_position(&mut rng, game)).collect_vec();
        // A single dot has no sites, and so no text.
        if positions.iter().any(|position| position.board().site_count() == 0) {
            continue;
        }
        let (mut verdicts, mut gallery, mut json) = (String::new(), String::new(), String::new());
        for position in &positions {
            let explanation = check(position);
            write!(verdicts, "{explanation}").unwrap();
            writeln!(gallery, "{}, drawn\n{}", position.board(), position.drawing()).unwrap();
            writeln!(json, "{}", serde_json::to_string(&explanation).unwrap()).unwrap();
        }
        assert_reads(game, &[&verdicts, &gallery, &json], &positions.iter().join(" "));
    }
}

#[test]
fn any_choice_of_symbols_and_separators_gives_the_position_or_a_doubt() {
    let mut rng = Rng::with_seed(2);
    for game in [Game::Tak, Game::Dnb].into_iter().cycle().take(20_000) {
        let position = random_position(&mut rng, game);
        let board = position.board();
        // A single column of dots has empty rows, which only `/` can show.
        if game == Game::Dnb && board.cols() == 1 {
            continue;
        }
        let token = rng.choice(["#", "X", "x", "1", "■", "█"]).unwrap();
        let empty = rng.choice([".", "0", "_", "-", "□"]).unwrap();
        let between = rng.choice(["", "", " ", "\t", ",", ";", ", "]).unwrap();
        let joiner = rng.choice(["/", "|", "\n", "\r\n", "\n  ", "\n\n"]).unwrap();
        let title = rng.choice(["", "", "A title\n", "# a comment\n"]).unwrap();
        let symbol = |site| if site == '#' { token } else { empty };
        let canonical = position.to_string();
        let rows =
            canonical.split('/').map(|row| row.chars().map(symbol).join(between)).join(joiner);
        let text = format!("{title}{rows}");
        match read_with(game, &text, None, "") {
            Ok(read) => assert_eq!(read, position.to_string(), "{text:?}"),
            Err(error) => assert!(
                error.to_string().contains("two readings")
                    // The first row may be the header with which pandas saves a 2×2 table, or an underline.
                    && (position.token_count() == board.site_count()
                        || !title.is_empty() && rows.starts_with(&empty.repeat(2))
                        || canonical.len() == 8 && canonical.starts_with(".#/")),
                "{text:?}: {error}"
            ),
        }
    }
}

#[test]
fn no_jumble_of_notations_causes_a_panic() {
    let pieces = "#¦.¦x¦1¦0¦2¦■¦-¦---¦?¦*¦(*)¦/¦|¦,¦;¦:¦\t¦ ¦ ¦\n¦\n¦\r¦\u{feff}¦\u{a0}¦+¦+-+¦[¦[[¦]¦]]¦(¦)¦{¦}¦\"¦'¦\\¦\
        a1¦b2¦a1-b1¦a b¦x2¦S¦1.¦3x3¦×¦size¦Title¦=¦//¦%¦True¦[Size \"2\"]¦[TPS \"¦\"]¦{\"position\":¦R-0¦\
        \\begin{matrix}¦\\end{matrix}¦&¦\\\\¦|---|¦Matrix(¦c(¦V1¦[,1]¦ wins 2×2 Tak.";
    let pieces = pieces.split('¦').collect_vec();
    let mut rng = Rng::with_seed(3);
    for _ in 0..100_000 {
        // A few pieces at a time make texts that get further than a mixture of all would.
        let few = (0..rng.usize(2..9)).map(|_| pieces[rng.usize(..pieces.len())]).collect_vec();
        let text: String = (0..rng.usize(..20)).map(|_| few[rng.usize(..few.len())]).collect();
        let game = if rng.bool() { Game::Tak } else { Game::Dnb };
        let name =
            rng.choice(["grid", "csv", "tps", "squares", "single", "lines", "blocks", "frame"]);
        let notation = name.filter(|_| rng.bool()).map(|name| name.parse().unwrap());
        let _ = read_with(game, &text, notation, if rng.bool() { "2" } else { "" });
        let _ = Setting::from(Board::new(game, 2, 2).unwrap()).with_pattern(&text);
    }
}
