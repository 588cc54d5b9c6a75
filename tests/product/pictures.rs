//! `penult draw`

use std::collections::BTreeSet;
use std::fs;

use roxmltree::{Document, Node};
use serde_json::json;

use crate::stored::copy_stored;
use crate::support::{Run, Sandbox};

const TAK: &str = "tak ..../.#.#/#.#./#.#.";
const TIC: &str = "tic '#../.#./..#'";
const DNB: &str = "dnb '##/#.#/../#.#/##'";
const BLUE: &str = "#4A86D8";
const AMBER: &str = "#F5A623";

fn draw(arguments: &str) -> Run {
    Sandbox::new().run(&format!("draw {arguments}"))
}

fn elements<'a>(parent: Node<'a, 'a>, name: &str) -> Vec<Node<'a, 'a>> {
    parent.descendants().filter(|node| node.has_tag_name(name)).collect()
}

fn number(node: Node, attribute: &str) -> usize {
    node.attribute(attribute).unwrap().parse().unwrap()
}

/// The name of the cell at a point, read off the labels as a person would.
fn cell_at(drawing: Node, x: usize, y: usize) -> String {
    let texts = elements(drawing, "text");
    let labels = || texts.iter().copied().filter(|&text| number(text, "font-size") == 20);
    let is_row = |label: &Node| label.text().unwrap().parse::<usize>().is_ok();
    let column =
        labels().filter(|label| !is_row(label)).min_by_key(|&l| number(l, "x").abs_diff(x));
    let row = labels().filter(is_row).min_by_key(|&label| number(label, "y").abs_diff(y));
    [column, row].map(|label| label.unwrap().text().unwrap()).concat()
}

fn squares(drawing: Node, colour: &str) -> Vec<String> {
    let squares = elements(drawing, "rect").into_iter();
    squares
        .filter(|square| square.attribute("fill") == Some(colour))
        .map(|square| cell_at(drawing, number(square, "x") + 20, number(square, "y") + 20))
        .collect()
}

/// The cells through which each thick line runs.
fn thick_lines(drawing: Node) -> Vec<Vec<String>> {
    let cell = |point: &str| {
        let (x, y) = point.split_once(',').unwrap();
        cell_at(drawing, x.parse().unwrap(), y.parse().unwrap())
    };
    let lines = elements(drawing, "polyline").into_iter();
    lines
        .filter(|&line| number(line, "stroke-width") > 2)
        .map(|line| line.attribute("points").unwrap().split(' ').map(cell).collect())
        .collect()
}

#[test]
fn text_is_a_title_and_a_labelled_grid() {
    assert_eq!(
        draw(TAK).exits(0).stdout,
        "4×4 Tak, 6 blue squares\n  4  . . . .\n  3  . # . #\n  2  # . # .\n  1  # . # .\n     a b c d\n"
    );
    draw(&format!("{TAK} --move A3"))
        .exits(0)
        .prints("After the move a3 (*), the reply a4 (!) completes the road (o) a4 a3 a2 a1.\n")
        .prints("  4  ! . . .\n  3  * # . #\n  2  o . # .\n");
    draw(&format!("{TIC} --move b3")).exits(0).prints("completes the line (o) a3 b3 c3");
    draw(&format!("{DNB} --move b2-a2")).exits(0).prints("the box").prints("  2  + * +   +\n");
}

#[test]
fn the_svg_has_each_token_move_and_road_where_its_labels_say() {
    let run = draw(&format!("{TAK} --all-moves --format svg --json")).exits(0).json();
    let checked = Sandbox::new().run(&format!("check {TAK} --json")).exits(0).json();
    let svg = Document::parse(run["picture"].as_str().unwrap()).unwrap();
    let drawings = elements(svg.root(), "g");
    assert_eq!(drawings.len(), 10);
    for (index, &drawing) in drawings.iter().enumerate() {
        let (expected, road) = (&checked["replies"][index], &thick_lines(drawing)[0]);
        assert_eq!(squares(drawing, BLUE), ["b3", "d3", "a2", "c2", "a1", "c1"]);
        assert_eq!(json!(squares(drawing, AMBER)), json!([expected["move"], expected["reply"]]));
        assert_eq!(json!(road[1..road.len() - 1]), expected["road"]);
        for field in ["move", "reply", "road"] {
            assert_eq!(run["drawings"][index][field], expected[field]);
        }
    }
}

#[test]
fn dots_and_boxes_is_dots_and_lines() {
    let run = draw("dnb '#./#../.#' --format svg").exits(0);
    let svg = Document::parse(&run.stdout).unwrap();
    assert_eq!(elements(svg.root(), "circle").len(), 6);
    assert_eq!(thick_lines(svg.root()), [["a2", "b2"], ["a2", "a1"], ["b1", "c1"]]);
    assert_eq!(elements(svg.root(), "title")[0].text(), Some("2×3 D&B, 3 edges"));
}

#[test]
fn a_move_is_never_shown_with_a_reply_that_does_not_win() {
    let shown = |arguments: &str| {
        let drawing = &draw(&format!("{arguments} --json")).exits(0).json()["drawings"][0];
        json!([drawing["reply"], drawing["road"]])
    };
    assert_eq!(shown("tak .../.../... --move b2"), json!([null, null]));
    assert_eq!(shown("tak '##./.../...' --move c3"), json!([null, ["a3", "b3", "c3"]]));
    assert_eq!(shown("dnb .. --move a1-b1"), json!(["b1-c1", []]));
    assert_eq!(shown("tak ../.. --move a1 --reply b1"), json!(["b1", ["a1", "b1"]]));
    draw("tak .../.../... --move b2 --format svg").exits(0).prints("no reply wins");
    draw("dnb '#.' --move b1-c1").exits(0).prints("The move b1-c1 (*) fills the board.");

    draw("tak ../.. --move a1 --reply b2").is_refused("b2 is not a winning reply to a1");
    draw("tak '##./.../...' --move c3 --reply a1").is_refused("not a winning reply");
}

#[test]
fn bad_requests_are_refused() {
    for (options, cause) in [
        ("--move e1", "\"e1\" is not a site of 4×4 Tak"),
        ("--move a1", "a1 is already taken"),
        ("--move a3 --reply a3", "a3 is already taken"),
        ("--reply a3", "--move"),
        ("--move a3 --all-moves", "cannot be used with"),
        ("--standalone", "needs --format tikz"),
        ("--columns 0", "--columns"),
        ("--tokens 7..", "no position with 7.. tokens"),
        ("--format png", "text, svg, tikz"),
    ] {
        draw(&format!("{TAK} {options}")).is_refused(cause);
    }
    draw("tak '##/..' --move a1").is_refused("the game is over");
    draw("tak '##/..' --all-moves").is_refused("the game is over");
}

#[test]
fn labels_and_titles_can_be_left_out() {
    let texts =
        |options| draw(&format!("{TAK} --format svg {options}")).stdout.matches("<text").count();
    assert_eq!(
        ["", "--no-titles", "--no-labels", "--no-titles --no-labels"].map(texts),
        [10, 8, 2, 0]
    );
}

#[test]
fn a_certificate_becomes_a_gallery_of_its_penults() {
    let sandbox = Sandbox::with_certificate("instances/tak-5x5");
    let text = sandbox.run("draw tak c").exits(0).stdout;
    let titles: Vec<_> =
        text.split("\n\n").map(|drawing| drawing.lines().next().unwrap()).collect();
    assert_eq!(
        titles,
        Vec::from_iter((10..=15).map(|k| format!("5×5 Tak penult, {k} blue squares")))
    );

    let run =
        sandbox.run("draw tak c/certificate.json --tokens 11.. --columns 2 --format svg").exits(0);
    let svg = Document::parse(&run.stdout).unwrap();
    let drawings = elements(svg.root(), "g");
    let tokens: Vec<_> = drawings.iter().map(|&drawing| squares(drawing, BLUE).len()).collect();
    assert_eq!(tokens, [11, 12, 13, 14, 15]);
    let places: BTreeSet<_> = drawings.iter().map(|g| g.attribute("transform").unwrap()).collect();
    assert_eq!(
        (places.len(), places.iter().filter(|place| place.ends_with(" 0)")).count()),
        (5, 2)
    );

    sandbox.run("draw tic c").is_refused("is about 5×5 Tak, not about 5×5 Tic");
    sandbox.run("draw tak c --all-moves").is_refused("one position only, but there are 6");
    sandbox.run("draw tak c --timeout 0").exits(3);
    // Text wins over a folder.
    sandbox.run("draw tak ../..").exits(0).prints("2×2 Tak");
}

#[test]
fn a_list_certificate_becomes_a_gallery() {
    let sandbox = Sandbox::with_certificate("tests/frozen/list-1");
    let drawings = sandbox.run("draw tak c --json").exits(0).json()["drawings"].clone();
    let positions: Vec<_> = drawings.as_array().unwrap().iter().map(|d| &d["position"]).collect();
    assert_eq!(json!(positions), sandbox.run("verify c --json").json()["positions"]);
}

#[test]
fn a_rejected_witness_is_not_drawn_and_an_absent_proof_does_no_harm() {
    let sandbox = Sandbox::with_certificate("instances/tak-4x4");
    sandbox.edit_json("c/certificate.json", |json| {
        json["evidence"][1]["position"] = json!("###./###./..../....");
    });
    let run = sandbox.run("draw tak c").exits(1).prints("7 blue squares");
    assert!(
        !run.stdout.contains("6 blue") && run.stderr.contains("the witness for 6 tokens fails")
    );
    assert_eq!(sandbox.run("draw tak c --tokens 6").exits(1).stdout, "");

    copy_stored(&sandbox, "instances/tak-9x9", "large");
    sandbox.run("draw tak large --tokens 35").exits(0).prints("9×9 Tak penult, 35 blue squares");
}

#[test]
fn no_picture_holds_the_name_of_its_source() {
    let sandbox = Sandbox::with_certificate("instances/dnb-3x3");
    let pictures = |folder: &str| {
        ["text", "svg", "tikz"].map(|format| {
            sandbox.run(&format!("draw dnb '{folder}' --format {format}")).exits(0).stdout
        })
    };
    let (plain, name) = (pictures("c"), "a&b {c} 5%");
    fs::rename(sandbox.path("c"), sandbox.path(name)).unwrap();
    assert_eq!(pictures(name), plain);
}

pub mod pdflatex {
    use super::*;

    /// Compiles a document, and returns pdflatex's log.
    pub fn compile(sandbox: &Sandbox, document: &str) -> String {
        compile_with("pdflatex", sandbox, document)
    }

    pub fn compile_with(engine: &str, sandbox: &Sandbox, document: &str) -> String {
        fs::write(sandbox.path("paper.tex"), document).unwrap();
        let command =
            format!("{engine} -halt-on-error -interaction=batchmode -no-shell-escape paper.tex");
        let run = Run::of(&mut sandbox.shell(&command));
        let log = fs::read(sandbox.path("paper.log")).unwrap_or_default();
        let log = String::from_utf8_lossy(&log).into_owned();
        assert!(run.code == Some(0) && log.contains("Output written"), "{}{log}", run.stderr);
        assert!(!log.contains("Missing character") && !log.contains("Font Warning"), "{log}");
        log
    }

    pub fn article(preamble: &str, body: &str) -> String {
        format!(
            "\\documentclass{{article}}{preamble}\n\\begin{{document}}\n{body}\\end{{document}}\n"
        )
    }

    /// Returns the log of the standalone document.
    fn compiles_pasted_and_alone(sandbox: &Sandbox, arguments: &str) -> String {
        let tikz = |option| {
            sandbox.run(&format!("draw {arguments} --format tikz {option}")).exits(0).stdout
        };
        let log = compile(sandbox, &article(r"\usepackage{tikz}", &tikz("")));
        assert!(!log.contains("Overfull"), "{log}");
        compile(sandbox, &tikz("--standalone"))
    }

    #[test]
    #[ignore = "needs pdflatex"]
    fn each_game_compiles() {
        for arguments in [
            &format!("{TAK} --move a3"),
            &format!("{TIC} --all-moves"),
            &format!("{DNB} --all-moves"),
            &format!("{TAK} --groups"),
            "hex 3 --moves 'b2 a1 b3' --groups",
        ] {
            assert!(compiles_pasted_and_alone(&Sandbox::new(), arguments).contains("(1 page,"));
        }
    }

    #[test]
    #[ignore = "needs pdflatex and lualatex"]
    fn lualatex_compiles_pictures_and_cuts_the_page_as_pdflatex_does() {
        let sandbox = Sandbox::new();
        let tikz = |arguments: &str| {
            sandbox.run(&format!("draw {arguments} --format tikz")).exits(0).stdout
        };
        let pictures = [
            format!("{TAK} --groups"),
            format!("{DNB} --all-moves"),
            "hex 3 --moves 'b2 a1 b3' --play misere".into(),
        ];
        let body = pictures.map(|arguments| tikz(&arguments) + "\n").concat();
        let log = compile_with("lualatex", &sandbox, &article(r"\usepackage{tikz}", &body));
        assert!(!log.contains("Overfull"), "{log}");

        // Without compression, the size of the page can be read from the file.
        let document = tikz(&format!("{TAK} --groups --standalone"));
        let pages = [
            ("pdflatex", r"\pdfobjcompresslevel=0"),
            ("lualatex", r"\pdfvariable objcompresslevel=0"),
        ]
        .map(|(engine, uncompressed)| {
            compile_with(engine, &sandbox, &format!("{uncompressed}\n{document}"));
            let pdf = fs::read(sandbox.path("paper.pdf")).unwrap();
            let pdf = String::from_utf8_lossy(&pdf);
            let corners = pdf.split_once("/MediaBox [").unwrap().1.split_once(']').unwrap().0;
            corners.trim().to_owned()
        });
        assert_eq!(pages[0], pages[1]);
    }

    #[test]
    #[ignore = "needs pdflatex"]
    fn the_largest_boards_compile() {
        let rows = |row: &str, count| vec![row; count].join("/");
        let edges = format!("{0}/{1}", "#".repeat(31), "#".repeat(32));
        for arguments in [
            format!("tak '{}'", rows(&"#".repeat(32), 32)),
            format!("tic '{}'", rows("#", 32)),
            format!("dnb '{}/{}'", rows(&edges, 31), "#".repeat(31)),
        ] {
            assert!(compiles_pasted_and_alone(&Sandbox::new(), &arguments).contains("(1 page,"));
        }
    }

    #[test]
    #[ignore = "needs pdflatex"]
    fn a_large_gallery_runs_over_pages() {
        let sandbox = Sandbox::new();
        sandbox.run("list tak 6 --limit 100 --out c").exits(0);
        assert!(compiles_pasted_and_alone(&sandbox, "tak c").contains(" pages,"));
    }
}
