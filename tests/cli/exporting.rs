//! Exports hold the table's answers, and the generated source compiles and runs.

use tablewalk::{Square, Step, Table};

use crate::sandbox::Sandbox;

/// The type and shape of a `.npy` file, as its header gives them, and its data.
fn npy(sandbox: &Sandbox, name: &str) -> (String, Vec<u8>) {
    let file = sandbox.read(name);
    let start = 10 + usize::from(u16::from_le_bytes([file[8], file[9]]));
    assert!(file.starts_with(b"\x93NUMPY\x01\x00") && start.is_multiple_of(64) && file[start - 1] == b'\n');
    let header = String::from_utf8_lossy(&file[10..start]);
    (
        format!(
            "{} {}",
            header.split('\'').nth(3).unwrap(),
            header.split(['(', ')']).nth(1).unwrap().trim_end_matches([',', ' '])
        ),
        file[start..].to_vec(),
    )
}

#[test]
fn every_selection_of_every_value_matches_the_table() {
    let sandbox = Sandbox::new();
    sandbox.write("m.txt", "..#....\n.s...#.\n.#..s..\n.....#.\n...#.#.\n");
    sandbox
        .write("p.toml", "moves = [{ slide = [0, 1] }, { leap = [1, 0], cost = 0.5 }, { leap = [-1, -1] }]");
    sandbox.ok("build --map m.txt --terrain s=3 --piece p.toml -o t.twk");
    let table = Table::open(sandbox.path("t.twk")).unwrap();
    let open: Vec<Square> = table.rules().unwrap().board().open_squares().collect();
    // The slide comes first, at its six lengths.
    let number =
        |step: Step<'_>| if step.index == 0 { step.hops - 1 } else { 5 + step.index as u32 }.to_string();
    for what in ["distance", "next-move", "parent"] {
        let cell = |from: Square, to: Square| {
            let mut walk = table.walk(from, to).ok()??;
            match what {
                "distance" => Some(walk.distance().to_string()),
                "next-move" => walk.next().map(|step| number(step.unwrap())),
                _ => walk.last().map(|step| number(step.unwrap())),
            }
        };
        let line = |cells: Vec<Option<String>>| {
            cells.into_iter().map(Option::unwrap_or_default).collect::<Vec<_>>().join(",") + "\n"
        };
        let map = |cell: &dyn Fn(Square) -> Option<String>| -> String {
            (0..5).map(|row| line((0..7).map(|col| cell(Square { row, col })).collect())).collect()
        };
        let matrix: String =
            open.iter().map(|&from| line(open.iter().map(|&to| cell(from, to)).collect())).collect();
        let (a, b) = (Square { row: 1, col: 4 }, Square { row: 3, col: 0 });
        let export = |flags| sandbox.ok(&format!("export t.twk --what {what} --format csv -o - {flags}"));
        assert_eq!(export(""), matrix, "{what}");
        assert_eq!(
            export("--to 1,4 --to a2"),
            map(&|from| cell(from, a)) + &map(&|from| cell(from, b)),
            "{what}"
        );
        assert_eq!(export("--from 3,0"), map(&|to| cell(b, to)), "{what}");
    }
}

#[test]
fn a_matrix_of_many_blocks_keeps_its_order() {
    let sandbox = Sandbox::new();
    sandbox.ok("build --piece grid4 -n 50 -o t.twk");
    sandbox.ok("export t.twk -o d.npy");
    let manhattan =
        |from: u32, to: u32| ((from / 50).abs_diff(to / 50) + (from % 50).abs_diff(to % 50)) as u8;
    let expected: Vec<u8> = (0..2500).flat_map(|from| (0..2500).map(move |to| manhattan(from, to))).collect();
    assert!(npy(&sandbox, "d.npy") == ("|u1 2500, 2500".into(), expected));
    assert_eq!(npy(&sandbox, "d.squares.npy").1[16 * 53..][..16], [1i64, 3].map(i64::to_le_bytes).concat());
}

#[test]
fn the_type_is_the_narrowest_whose_maximum_is_no_distance() {
    let cases: [(&str, &str, &[u8], &[u8]); 8] = [
        ("254", "|u1", &[254], &[255]),
        ("255", "<u2", &[255, 0], &[255; 2]),
        ("65535", "<u4", &65535u32.to_le_bytes(), &[255; 4]),
        ("5e9", "<u8", &5_000_000_000u64.to_le_bytes(), &[255; 8]),
        ("-128", "|i1", &[128], &[127]),
        ("-129", "<i2", &(-129i16).to_le_bytes(), &[255, 127]),
        ("2.5", "<f4", &2.5f32.to_le_bytes(), &f32::INFINITY.to_le_bytes()),
        ("0.1", "<f8", &0.1f64.to_le_bytes(), &f64::INFINITY.to_le_bytes()),
    ];
    let sandbox = Sandbox::new();
    for (cost, kind, value, sentinel) in cases {
        sandbox.ok(&format!("build -n 1x2 --moves 0,1@{cost} -o t.twk"));
        sandbox.ok("export t.twk -o d.npy");
        let zero = &vec![0; value.len()][..];
        assert_eq!(npy(&sandbox, "d.npy"), (format!("{kind} 2, 2"), [zero, value, sentinel, zero].concat()));
    }
}

#[test]
fn goals_come_from_a_list_or_a_scenario() {
    let sandbox = Sandbox::new();
    sandbox.ok("build --piece grid4 -n 2x3 -o t.twk");
    for goals in
        ["row,col\n0,2\n1,0\n", "c2\r\na1", "version 1\n0 m.map 3 2 0 0 2 0 2\n0 m.map 3 2 0 0 0 1 1\n"]
    {
        sandbox.write("goals.txt", goals);
        sandbox.ok("export t.twk --to-file goals.txt -o g.npy");
        assert_eq!(npy(&sandbox, "g.npy"), ("|u1 2, 2, 3".into(), vec![2, 1, 0, 3, 2, 1, 1, 2, 3, 0, 1, 2]));
    }
    sandbox.write("goals.txt", "0,0\n5,5\n");
    sandbox.refused(
        "export t.twk --to-file goals.txt -o g.npy",
        1,
        "line 2: row 5, column 5 is off the board",
    );
}

#[test]
fn a_source_too_large_to_compile_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.ok("build --piece knight -n 70 -o t.twk");
    sandbox.refused("export t.twk -o k.h", 1, "over the limit of 50.0 MB; export .npy");
    assert_eq!(sandbox.list("."), ["t.twk"]);
}

#[test]
#[cfg(unix)]
fn generated_c_and_rust_compile_and_answer() {
    let sandbox = Sandbox::new();
    sandbox.ok("build --piece knight -n 8 -o knight.twk");
    sandbox.ok(r#"build --moves 'é"??/*/\:0,1@1.5 \:1,0@-1' -n 2x3 -o odd.twk"#);
    for extension in ["h", "rs"] {
        sandbox.ok(&format!("export knight.twk -o k.{extension}"));
        sandbox.ok(&format!("export knight.twk --what next-move -o n.{extension}"));
        sandbox.ok(&format!("export odd.twk --name odd --to 1,1 -o o.{extension}"));
    }
    let c = r#"#include "k.h"
        #include "k.h"
        #include "n.h"
        #include "o.h"
        #include <stdio.h>
        int main(void) {
            printf("%d %s %g %d %s", knight_distance[0][63], knight_next_move_move_names[knight_next_move[0][17]],
                   odd_distance[0][0][0], odd_distance[0][0][2] == ODD_DISTANCE_NONE, odd_distance_move_names[0]);
            return 0;
        }"#;
    let rust = r#"mod k; mod o; include!("n.rs");
        fn main() {
            let name = KNIGHT_NEXT_MOVE_MOVE_NAMES[usize::from(KNIGHT_NEXT_MOVE[0][17])];
            let row = o::ODD_DISTANCE[0][0];
            print!("{} {name} {} {} {}", k::KNIGHT_DISTANCE[0][63], row[0], u8::from(row[2] == o::ODD_DISTANCE_NONE), o::ODD_DISTANCE_MOVE_NAMES[0]);
        }"#;
    sandbox.write("main.c", c);
    sandbox.write("main.rs", rust);
    let mut compilers =
        vec![("cc", "-std=c99 -pedantic -Wall -Wextra -Werror main.c"), ("rustc", "-D warnings main.rs")];
    // Rust's linker brings a C compiler with it, but not always a C++ one.
    if std::env::var_os("CI").is_some() || sandbox.program("c++", "--version").output().is_ok() {
        compilers.push(("c++", "-x c++ -pedantic -Wall -Wextra -Werror main.c"));
    }
    for (compiler, flags) in compilers {
        let compiled = Sandbox::finish(sandbox.program(compiler, &format!("{flags} -o program")), "");
        assert_eq!(compiled.status, Some(0), "{compiler}: {}", compiled.stderr);
        let program = sandbox.program(sandbox.path("program").to_str().unwrap(), "");
        assert_eq!(Sandbox::finish(program, "").stdout, r#"6 D2R1 0.5 1 é"??/*/\"#, "{compiler}");
    }
}

#[test]
fn the_type_of_goal_maps_is_the_narrowest_whichever_goal_is_first() {
    let sandbox = Sandbox::new();
    sandbox.write("m.txt", format!("{}#{}\n", ".".repeat(200), ".".repeat(300)));
    sandbox.ok("build --map m.txt --piece grid4 -o t.twk");
    for (goals, kind) in [
        ("0,0 --to 0,199", "|u1"),
        ("0,350 --to 0,360", "|u1"),
        ("0,350 --to 0,201", "<u2"),
        ("0,0 --to 0,201", "<u2"),
    ] {
        sandbox.ok(&format!("export t.twk --to {goals} -o d.npy"));
        assert!(npy(&sandbox, "d.npy").0.starts_with(kind), "{goals}");
    }
}
