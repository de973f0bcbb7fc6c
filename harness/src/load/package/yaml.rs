//! A package's settings in YAML, whose values are loosely typed.

use super::root::Root;
use anyhow::{Context, Result, anyhow, bail};
use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value};

pub type Settings = Map<String, Value>;

/// Gives no settings if there is no such file.
pub(super) fn read(root: &Root, name: &str) -> Result<Settings> {
    if root.find(name)?.is_none() {
        return Ok(Settings::new());
    }
    parse(&root.text(name)?).with_context(|| name.to_string())
}

pub fn parse(text: &str) -> Result<Settings> {
    let options = serde_saphyr::options! { strict_booleans: true, leading_zero_numbers_as_strings: true };
    let Loose(value) = serde_saphyr::from_str_with_options(text, options).map_err(|error| anyhow!("{error}"))?;
    map(&value)
}

/// Holds a value in which a key may be null, as in `~: 1`. That reads as an empty key.
struct Loose(Value);

impl<'de> Deserialize<'de> for Loose {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Loose, D::Error> {
        deserializer.deserialize_any(LooseVisitor).map(Loose)
    }
}

struct LooseVisitor;

impl<'de> Visitor<'de> for LooseVisitor {
    type Value = Value;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("a value")
    }

    fn visit_bool<E>(self, value: bool) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_i64<E>(self, value: i64) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_u64<E>(self, value: u64) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_f64<E>(self, value: f64) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_str<E>(self, value: &str) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_none<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Value, A::Error> {
        std::iter::from_fn(|| items.next_element().transpose()).map(|item| item.map(|Loose(value)| value)).collect()
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Value, A::Error> {
        let mut settings = Settings::new();
        while let Some((key, Loose(value))) = entries.next_entry::<Option<String>, Loose>()? {
            settings.insert(key.unwrap_or_default(), value);
        }
        Ok(settings.into())
    }
}

pub fn map(value: &Value) -> Result<Settings> {
    match value {
        Value::Object(settings) => Ok(settings.clone()),
        Value::Null => Ok(Settings::new()),
        _ => bail!("expected keys and values"),
    }
}

/// Gives null if there is no such key.
pub fn get<'a>(settings: &'a Settings, key: &str) -> &'a Value {
    settings.get(key).unwrap_or(&Value::Null)
}

pub fn text(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Number(_) | Value::Bool(_) => Some(value.to_string()),
        _ => None,
    }
}

/// Gives the words of a list, or of a text with blanks.
pub fn words(value: &Value) -> Vec<String> {
    match value {
        Value::Array(items) => items.iter().filter_map(text).collect(),
        _ => text(value).unwrap_or_default().split_whitespace().map(String::from).collect(),
    }
}

/// Reads a list that a setting may also give as its only item.
pub fn one_or_more(value: &Value) -> Vec<String> {
    if value.is_array() { words(value) } else { Vec::from_iter(text(value)) }
}

/// Gives `None` if there is no such key.
pub fn number(settings: &Settings, key: &str) -> Result<Option<f64>> {
    let parsed = |value| text(value)?.parse().ok().filter(|number: &f64| number.is_finite() && *number >= 0.0);
    let given = settings.get(key).filter(|value| !value.is_null());
    given.map(|value| parsed(value).with_context(|| format!("`{key}` must be a number, not {value}"))).transpose()
}

/// Gives a gap for each key that is not among those that are known, which blanks separate.
pub fn unknown_keys(settings: &Settings, known: &str, place: &str) -> Vec<String> {
    let unknown = settings.keys().filter(|key| known.split_whitespace().all(|known| known != *key));
    unknown.map(|key| format!("the key `{key}` in {place} is not understood")).collect()
}
