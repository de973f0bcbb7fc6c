//! A statement in Markdown as LaTeX, for Kattis's legacy version, which takes no Markdown.

use super::text::latex;
use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd};

pub fn in_latex(title: &str, markdown: &str) -> String {
    let mut events = Parser::new_ext(markdown, Options::ENABLE_MATH | Options::ENABLE_TABLES).peekable();
    let mut tex = format!("\\problemname{{{}}}\n\n", latex(title));
    // The judge prints the title.
    if let Some(Event::Start(Tag::Heading { level: HeadingLevel::H1, .. })) = events.peek()
        && markdown.trim_start().lines().next().is_some_and(|line| line.contains(title))
    {
        events.find(|event| matches!(event, Event::End(TagEnd::Heading(_))));
    }
    let mut starts_a_row = true;
    while let Some(event) = events.next() {
        tex += &match event {
            Event::Text(text) => match &*text {
                "{{nextsample}}" => "\\nextsample".into(),
                "{{remainingsamples}}" => "\\remainingsamples".into(),
                _ => latex(&text),
            },
            Event::Code(code) => format!("\\texttt{{{}}}", latex(&code)),
            Event::InlineMath(formula) => format!("${formula}$"),
            Event::DisplayMath(formula) => format!("$${formula}$$"),
            Event::SoftBreak => "\n".into(),
            Event::HardBreak => "\\\\\n".into(),
            Event::Rule => "\\medskip\n\n".into(),
            Event::Html(html) | Event::InlineHtml(html) if html.trim_start().starts_with("<!--") => {
                if !html.contains("-->") {
                    events.find(|event| matches!(event, Event::End(TagEnd::HtmlBlock)));
                }
                String::new()
            }
            Event::Html(html) | Event::InlineHtml(html) => latex(&html),
            Event::Start(Tag::Image { dest_url, .. }) => {
                events.find(|event| matches!(event, Event::End(TagEnd::Image)));
                let path = dest_url.replace("%20", " ").replace(['\\', '{', '}', '%', '#'], "");
                format!("\n\\begin{{center}}\\includegraphics[width=0.6\\textwidth]{{{path}}}\\end{{center}}\n")
            }
            Event::Start(Tag::CodeBlock(_)) => {
                let code = events
                    .by_ref()
                    .map_while(|event| if let Event::Text(text) = event { Some(text.into_string()) } else { None });
                format!(
                    "\\begin{{verbatim}}\n{}\\end{{verbatim}}\n\n",
                    code.collect::<String>().replace("\\end{verbatim}", "\\end {verbatim}")
                )
            }
            Event::Start(Tag::TableCell) if !std::mem::take(&mut starts_a_row) => " & ".into(),
            Event::End(TagEnd::TableHead | TagEnd::TableRow) => {
                starts_a_row = true;
                " \\\\ \\hline\n".into()
            }
            Event::Start(tag) => opening(&tag),
            Event::End(tag) => closing(tag).into(),
            _ => String::new(),
        };
    }
    tex.trim_end().to_string() + "\n"
}

fn opening(tag: &Tag) -> String {
    match tag {
        Tag::Heading { level: HeadingLevel::H1 | HeadingLevel::H2, .. } => "\\section*{",
        Tag::Heading { .. } => "\\subsection*{",
        Tag::BlockQuote(_) => "\\begin{quote}\n",
        Tag::List(None) => "\n\\begin{itemize}\n",
        Tag::List(Some(_)) => "\n\\begin{enumerate}\n",
        // The braces keep a bracket in the text from being read as the item's label.
        Tag::Item => "\\item{} ",
        Tag::Emphasis => "\\emph{",
        Tag::Strong => "\\textbf{",
        Tag::Table(columns) => {
            return format!("\\noindent\\begin{{tabular}}{{|{}}} \\hline\n", "l|".repeat(columns.len()));
        }
        _ => "",
    }
    .into()
}

fn closing(tag: TagEnd) -> &'static str {
    match tag {
        TagEnd::Paragraph => "\n\n",
        TagEnd::Heading(_) => "}\n\n",
        TagEnd::BlockQuote(_) => "\\end{quote}\n\n",
        TagEnd::List(false) => "\\end{itemize}\n\n",
        TagEnd::List(true) => "\\end{enumerate}\n\n",
        TagEnd::Item => "\n",
        TagEnd::Emphasis | TagEnd::Strong => "}",
        TagEnd::Table => "\\end{tabular}\n\n",
        _ => "",
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn markup_becomes_commands_and_text_stays_text() {
        let rows = [
            ("# T\n\n## Input\n\n*50%* of $a_i \\le 9$", "\\section*{Input}\n\n\\emph{50\\%} of $a_i \\le 9$"),
            ("<!-- the answer\nis 7 -->\n\n`\\input{x}`", "\\texttt{\\textbackslash{}input\\{x\\}}"),
            (
                "a | b\n-|-\n1 | 2",
                "\\noindent\\begin{tabular}{|l|l|} \\hline\na & b \\\\ \\hline\n1 & 2 \\\\ \\hline\n\\end{tabular}",
            ),
            ("```\n#_\n```", "\\begin{verbatim}\n#_\n\\end{verbatim}"),
        ];
        for (markdown, tex) in rows {
            assert_eq!(super::in_latex("T", markdown), format!("\\problemname{{T}}\n\n{tex}\n"));
        }
    }
}
