//! Times `hanoi grade` on a class, against a bare loop that only builds and runs the same programs.

use std::fs;

use super::Bench;
use super::measure::{Job, race};

const STUDENTS: usize = 100;
const PYTHON: &str = "def hanoi(n, a, b, c):
    if n:
        hanoi(n - 1, a, c, b)
        print(f'Move disk {n} from {a} to {b}')
        hanoi(n - 1, c, b, a)
hanoi(int(input()), 'A', 'C', 'B')
";
const JAVA: &str = r#"public class Towers {
    static void hanoi(int n, char a, char b, char c) {
        if (n == 0) return;
        hanoi(n - 1, a, c, b);
        System.out.println("Move disk " + n + " from " + a + " to " + b);
        hanoi(n - 1, c, b, a);
    }
    public static void main(String[] x) { hanoi(new java.util.Scanner(System.in).nextInt(), 'A', 'C', 'B'); }
}"#;

impl Bench<'_> {
    pub(super) fn grading(&mut self) -> anyhow::Result<()> {
        writeln!(self.out, "\nGrading {STUDENTS} students, against a bare parallel loop")?;
        let cores = std::thread::available_parallelism()?;
        for (file, program, build, run, rounds) in [
            ("towers.py", PYTHON, None, "python3 towers.py", 3),
            ("Towers.java", JAVA, Some("javac Towers.java"), "java Towers", 1),
        ] {
            let class = self.scratch.join(file);
            for student in 0..STUDENTS {
                fs::create_dir_all(class.join(student.to_string()))?;
                fs::write(class.join(student.to_string()).join(file), program)?;
            }
            let grade = self.hanoi(&format!("grade --each '{}'", class.display()))?;
            let each = format!(
                "cd $1; {}; for n in 1 2 3 4 5 6 7 8; do echo $n | {run}; done",
                build.unwrap_or(":")
            );
            let script = format!("cd \"$0\"; ls | xargs -P {cores} -n 1 sh -c '{each}' sh");
            let bare =
                Job::new("sh", &format!("-c {}", shlex::try_quote(&script)?))?.with_file(&class);
            self.ratio(
                &format!("grade --each, {file}"),
                race([&grade, &bare], rounds)?,
                Some(1.15),
            )?;
        }
        Ok(())
    }
}
