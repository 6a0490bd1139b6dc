//! The recipes of `docs/teaching.md`, run as they stand there, on a right and a wrong student.

use crate::support::Home;

const PAGE: &str = include_str!("../../../../docs/teaching.md");

fn blocks(language: &str) -> Vec<&'static str> {
    let fence = format!("```{language}\n");
    PAGE.split(&*fence).skip(1).map(|rest| rest.split_once("```").unwrap().0).collect::<Vec<_>>()
}

fn command(words: &str) -> &'static str {
    blocks("sh").into_iter().find(|block| block.contains(words)).unwrap()
}

/// In each file, `BACK` stands for the pegs of the second call.
fn check(command: &str, teachers: &[(&str, &str)], files: &[(&str, &str)]) {
    let home = Home::new();
    teachers.iter().for_each(|(name, text)| home.write(name, text));
    for (student, pegs) in [("right", "c, b, a"), ("wrong", "b, c, a")] {
        for (name, text) in files {
            home.write(format!("class/{student}/{name}"), text.replace("BACK", pegs));
        }
    }
    let output = home.shell(command).output().unwrap();
    let table = String::from_utf8_lossy(&output.stdout);
    let is_marked = table.contains("\nright    8/8") && table.contains("\nwrong    1/8");
    assert!(is_marked, "{command}\n{table}{}", String::from_utf8_lossy(&output.stderr));
}

const C: &str = r#"#include <math.h>
#include <stdio.h>
void hanoi(int n, char a, char b, char c) {
    if (n) { hanoi(n - 1, a, c, b); printf("%d: %c -> %c\n", n, a, b); hanoi(n - 1, BACK); }
}
int main(void) { int n; scanf("%d", &n); hanoi(n, 'A', 'C', 'B'); printf("%.0f moves\n", pow(2, n) - 1); }"#;
const JAVA: &str = "public class Towers {
    static void hanoi(int n, char a, char b, char c) {
        if (n > 0) { hanoi(n - 1, a, c, b); Log.say(a + \" to \" + b); hanoi(n - 1, BACK); }
    }
    public static void main(String[] x) { hanoi(new java.util.Scanner(System.in).nextInt(), 'A', 'C', 'B'); }
}";
const JAVA_LOG: &str = "class Log { static void say(String line) { System.out.println(line); } }";

#[test]
#[ignore = "needs gcc and Java"]
fn the_recipes_for_c_and_java_work() {
    let java = [("src/Towers.java", JAVA), ("src/Log.java", JAVA_LOG), ("README.md", "")];
    check("hanoi grade --each class", &[], &[("own.c", C)]);
    check("hanoi grade --each class", &[], &java);
    check(command("driver.c "), &[("driver.c", blocks("c")[0])], &[("own.c", C)]);
    check(command("java Driver"), &[("Driver.java", blocks("java")[0])], &java);
}

/// A function that prints, one that returns moves, and one that returns positions.
const PYTHON: [&str; 3] = [
    "def hanoi(n, a, b, c):\n    if n:\n        hanoi(n - 1, a, c, b); print(a, '->', b); hanoi(n - 1, BACK)\n\
     hanoi(int(input('Disks? ')), 'A', 'B', 'C')\nexit()",
    "print('A -> B')\nhanoi = lambda n, a, b, c: [*hanoi(n - 1, a, c, b), (a, b), *hanoi(n - 1, BACK)] if n else []",
    "def hanoi(n):\n    pegs = [list(range(n, 0, -1)), [], []]\n    def go(n, a, b, c):\n        if n:\n            \
     yield from go(n - 1, a, c, b); pegs[b] += [pegs[a].pop()] if pegs[a] else []; yield pegs; yield from go(n - 1, BACK)\n    \
     return go(n, 0, 2, 1)",
];
const JAVASCRIPT: [&str; 3] = [
    "#!/usr/bin/env node
     function hanoi(n, a, b, c) { if (n) { hanoi(n - 1, a, c, b); console.log(a, '->', b); hanoi(n - 1, BACK); } }
     hanoi(2, 'A', 'B', 'C'); module.exports = hanoi; // done",
    "export const hanoi = (n, a, b, c) => n ? [...hanoi(n - 1, a, c, b), [a, b], ...hanoi(n - 1, BACK)] : [];",
    "function hanoi(size) {
       const pegs = [Array.from({ length: size }, (_, at) => size - at), [], []], seen = [structuredClone(pegs)];
       const go = (n, a, b, c) => n && (go(n - 1, a, c, b), pegs[b].push(...pegs[a].splice(-1)), seen.push(structuredClone(pegs)), go(n - 1, BACK));
       return go(size, 0, 2, 1), seen;
     }",
];

#[test]
#[ignore = "needs Python and Node.js"]
fn the_drivers_for_python_and_javascript_work() {
    let endings: Vec<_> = PAGE.lines().filter(|line| line.contains("` | `")).collect();
    for (column, name, driver, own, functions) in [
        (2, "driver.py", blocks("python")[1], "own.py", PYTHON),
        (3, "driver.cjs", blocks("js")[0], "own.js", JAVASCRIPT),
    ] {
        let (opening, printing) = driver.trim_end().rsplit_once('\n').unwrap();
        let returning = endings.iter().filter(|row| row.contains("hanoi(size"));
        let mut last_lines = vec![printing];
        last_lines.extend(
            returning.map(|row| row.split('|').nth(column).unwrap().trim().trim_matches('`')),
        );
        assert_eq!(last_lines.len(), functions.len());
        for (last, function) in last_lines.into_iter().zip(functions) {
            check(command(name), &[(name, &format!("{opening}\n{last}\n"))], &[(own, function)]);
        }
    }
}

#[test]
#[ignore = "needs Python"]
fn the_recipes_for_grading_services_work() {
    let home = Home::new();
    let towers = blocks("python")[0];
    home.write("submission/towers.py", towers);
    let root = home.path("").display().to_string();
    let scripts =
        blocks("bash").concat().replace("/autograder/", &root).replace("/usr/local/bin/", &root);
    let run = home
        .shell(&format!("mkdir source results; cp $(command -v hanoi) source\n{scripts}"))
        .assert();
    run.code(1).stderr("");
    let results = std::fs::read(home.path("results/results.json")).unwrap();
    assert_eq!(crate::support::json_lines(&results)[0]["tests"][0]["status"], "passed");
    assert!(home.path("hanoi").is_file());

    home.write("towers.py", towers);
    let commands =
        blocks("yaml")[0].lines().filter_map(|line| line.trim().strip_prefix("command: "));
    let passes: Vec<_> = commands.map(|command| home.shell(command).ok().is_ok()).collect();
    assert_eq!(passes, [true, false]);
}
