//! The ways in which judges call checkers, validators and interactors.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum, serde::Deserialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Protocol {
    /// As on Codeforces and Polygon: exit code 0 accepts
    #[default]
    Testlib,
    /// As on Kattis and DOMjudge: exit code 42 accepts, and 43 refuses
    Kattis,
    /// As on CMS: a score from 0 to 1 is printed
    Cms,
}

impl Protocol {
    /// CMS and task-maker compile with it.
    pub const CMS_DEFINE: &str = "EVAL";
    pub const KATTIS_ACCEPTS: i32 = 42;
    pub const KATTIS_REFUSES: i32 = 43;

    /// After any other exit code, nothing that the solution does can save it.
    pub fn accepting_code(self) -> i32 {
        if self == Protocol::Kattis { Protocol::KATTIS_ACCEPTS } else { 0 }
    }
}
