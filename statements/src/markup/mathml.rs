//! Gives a drawn formula its TeX back. KaTeX keeps that in an annotation, and MathJax 3 leaves only MathML.

/// Deeper elements are read as if they stood side by side.
const MOST_DEPTH: usize = 32;

#[derive(Default)]
pub struct Formula {
    /// Each open element has its name and its parts.
    open: Vec<(String, Vec<String>)>,
    too_deep: usize,
    whole: String,
    annotation: Option<String>,
}

impl Formula {
    pub fn start(&mut self, name: &str, is_empty: bool) {
        match self.open.len() {
            _ if is_empty => {}
            MOST_DEPTH => self.too_deep += 1,
            _ => self.open.push((name.into(), Vec::new())),
        }
    }

    pub fn put(&mut self, text: &str) {
        match self.open.last_mut() {
            _ if text.trim().is_empty() => {}
            Some((_, parts)) => parts.push(text.into()),
            None => self.whole.push_str(text),
        }
    }

    pub fn end(&mut self) {
        if self.too_deep > 0 {
            self.too_deep -= 1;
            return;
        }
        let Some((name, parts)) = self.open.pop() else { return };
        match (name.as_str(), &parts[..]) {
            ("annotation", _) => self.annotation = Some(parts.concat()),
            ("msub", [base, index]) => self.put(&format!("{base}_{{{index}}}")),
            ("msup", [base, power]) => self.put(&format!("{base}^{{{power}}}")),
            ("msubsup" | "munderover", [base, low, high]) => self.put(&format!("{base}_{{{low}}}^{{{high}}}")),
            ("mfrac", [above, below]) => self.put(&format!("\\frac{{{above}}}{{{below}}}")),
            ("msqrt", _) => self.put(&format!("\\sqrt{{{}}}", parts.concat())),
            _ => self.put(&parts.concat()),
        }
    }

    pub fn into_tex(self) -> String {
        self.annotation.unwrap_or(self.whole)
    }
}
