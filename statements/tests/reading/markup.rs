//! One statement, saved in every way, reads the same.

use super::*;

const EXPECTED: &str = "n: 1..2*10^5; a[n]: 1..10^9";
/// Each gives the formulas n, its bounds, the list and its bounds.
fn told([n, bounds, list, values]: [&str; 4]) -> String {
    format!("The first line has an integer {n} ({bounds}). The second line has {n} integers {list} ({values}).")
}

const TEX: [&str; 4] = ["n", "1 \\le n \\le 2 \\cdot 10^5", "a_1, a_2, \\ldots, a_n", "1 \\le a_i \\le 10^9"];
const FLAT: [&str; 4] = ["n", "1≤n≤2⋅105", "a1,a2,…,an", "1≤ai≤109"];

fn each(wrapped: impl Fn(&str, &str) -> String) -> String {
    told([0, 1, 2, 3].map(|nth| wrapped(TEX[nth], FLAT[nth])).each_ref().map(String::as_str))
}

#[test]
fn a_copy_from_a_browser_is_mended() {
    let katex =
        ["\nn", "\n1≤n≤2⋅10 \n5\n ", "\na \n1\n\u{200b}\n ,…,a \nn\n\u{200b}\n ", "\n1≤a \ni\n\u{200b}\n ≤10 \n9\n "];
    for input in [
        told(FLAT),
        told(["𝑛", "1≤𝑛≤2⋅10⁵", "𝑎₁,…,𝑎ₙ", "1≤𝑎ᵢ≤10⁹"]),
        told(["n", "1 <= n <= 2*10^5", "a[1], ..., a[n]", "1 <= a[i] <= 10^9"]),
        told(katex),
        each(|_, flat| format!("{flat}\n")),
        each(|_, flat| flat.repeat(2)),
        each(|tex, flat| format!("{flat}{tex}")),
        each(|tex, flat| format!("{flat}{tex}{flat}")),
    ] {
        let text = format!(
            "Ants\ntime limit per test2 seconds\ninput\nstandard input\nInput\n{input}\nOutput\nPrint it.\nExample\nInputCopy\n2\n7 8\nOutputCopy\n15\n"
        );
        for saved in [text.clone(), format!("\u{feff}{}", text.replace('\n', "\r\n"))] {
            assert_reads(&saved, EXPECTED);
            let reading = read(&saved);
            assert_eq!((reading.samples[0].answer.as_deref(), reading.judging.seconds), (Some("15\n"), Some(2.0)));
        }
    }
}

#[test]
fn a_page_gives_its_formulas_however_they_are_drawn() {
    let mathml = "<math><mn>1</mn><mo>≤</mo><msub><mi>a</mi><mi>i</mi></msub><mo>≤</mo><msup><mn>10</mn><mn>9</mn></msup></math>";
    for input in [
        each(|tex, _| format!("$$${tex}$$$")),
        each(|tex, _| format!("<var>{tex}</var>")),
        each(|tex, flat| {
            format!("<span class=\"MathJax\"><span>{flat}</span></span><script type=\"math/tex\">{tex}</script>")
        }),
        each(|tex, flat| {
            format!(
                "<span class=\"katex\"><math><semantics><mi>{flat}</mi><annotation>{tex}</annotation></semantics></math><span class=\"katex-html\">{flat}</span></span>"
            )
        }),
        told(["<i>n</i>", "1 &le; n &le; 2&middot;10<sup>5</sup>", "a<sub>1</sub>, ..., a<sub>n</sub>", mathml]),
    ] {
        let page = format!(
            "<!DOCTYPE html><html><head><title>Input</title><script>if (a<b) '<h2>Output</h2>'</script></head><body>\
             <h2>Input</h2><p>{input}<h2>Output</h2><p>Print it.<table><tr><th>Sample Input 1<th>Sample Output 1<tr>\
             <td><pre><div>2</div><div>7 8</div></pre><td><pre>15<br></pre></table></body></html>"
        );
        assert_reads(&page, EXPECTED);
        assert_eq!(read(&page).samples, [statements::Sample { input: "2\n7 8\n".into(), answer: Some("15\n".into()) }]);
    }
}

#[test]
fn tex_has_the_sections_of_kattis_and_of_polygon() {
    let input = each(|tex, _| format!("${tex}$")).replace(". The", ". % n is at most 5\nThe");
    assert_reads(
        &format!("\\problemname{{Ants}}\n\\section*{{Input}}\n{input}\n\\section*{{Output}}\nPrint it."),
        EXPECTED,
    );
    let polygon = format!(
        "\\begin{{problem}}{{Ants}}{{standard input}}{{standard output}}{{3 seconds}}{{64 megabytes}}\n\\InputFile\n{input}\n\
         \\OutputFile\nPrint it.\n\\Example\n\\begin{{example}}\\exmp{{2\n7 8\n}}{{15\n}}\\end{{example}}\\end{{problem}}"
    );
    assert_reads(&polygon, EXPECTED);
    let reading = read(&polygon);
    assert_eq!((reading.samples.len(), reading.judging.seconds, reading.judging.mebibytes), (1, Some(3.0), Some(64.0)));
}

#[test]
fn a_copy_of_a_table_has_each_answer_right_after_its_input() {
    let reading =
        read(&format!("Input\n{}\nOutput\nPrint it.\nSample Input 1\tSample Output 1\n2\n7 8\n15\n", told(FLAT)));
    assert_eq!(reading.samples, [statements::Sample { input: "2\n7 8\n".into(), answer: Some("15\n".into()) }]);
}

#[test]
fn a_block_in_a_samples_explanation_is_not_its_answer() {
    let sample = "\n```input1\n2\n5 7\n```\n\n```output1\n12\n```\n\nThe sums so far are:\n\n```output1\n5 12\n```\n";
    let samples = read(&(with_the_input(&each(|tex, _| format!("${tex}$"))) + sample)).samples;
    assert_eq!(Vec::from_iter(samples.iter().map(|sample| sample.answer.as_deref())), [Some("12\n")]);
}
