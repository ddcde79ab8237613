//! Rust values on a blackboard.

use std::{
    any::Any,
    fmt,
    sync::{Arc, OnceLock},
};

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::Value;

/// Registers a Rust type for use on blackboards.
///
/// ```
/// use glassmind_core::{BlackboardType, Value};
///
/// #[derive(Clone, serde::Serialize, serde::Deserialize)]
/// struct Quiver {
///     arrows: u32,
/// }
///
/// impl BlackboardType for Quiver {
///     const NAME: &str = "quiver";
/// }
///
/// let value = Value::custom(Quiver { arrows: 3 })?;
/// let restored: Value = serde_json::from_str(&serde_json::to_string(&value)?)?;
/// assert_eq!(restored.as_custom::<Quiver>().map(|quiver| quiver.arrows), Some(3));
/// # Ok::<(), serde_json::Error>(())
/// ```
pub trait BlackboardType: Clone + Serialize + DeserializeOwned + Send + Sync + 'static {
    /// Identifies the type in snapshots. It must be unique, and stay the same across releases.
    const NAME: &str;
}

/// A [`BlackboardType`] with its type erased.
#[derive(Clone, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Custom(Arc<Stored>);

#[derive(Serialize, Deserialize)]
struct Stored {
    name: String,
    /// What is compared, hashed and saved.
    json: String,
    /// Decoded on first use after a restore, which therefore needs no list of types.
    #[serde(skip)]
    typed: OnceLock<Box<dyn Any + Send + Sync>>,
}

impl Custom {
    /// The type's [`BlackboardType::NAME`].
    pub fn type_name(&self) -> &str {
        &self.0.name
    }
}

impl PartialEq for Custom {
    fn eq(&self, other: &Self) -> bool {
        self.0.name == other.0.name && self.0.json == other.0.json
    }
}

impl fmt::Debug for Custom {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.0.name, self.0.json)
    }
}

impl Value {
    /// Wraps a Rust value. Fails if it does not serialise as JSON.
    pub fn custom<T: BlackboardType>(value: T) -> Result<Self, serde_json::Error> {
        let mut plain = serde_json::to_value(&value)?;
        // A hash map's order must not reach the world's hash.
        plain.sort_all_objects();
        let typed: Box<dyn Any + Send + Sync> = Box::new(value);
        Ok(Self::Custom(Custom(Arc::new(Stored {
            name: T::NAME.to_owned(),
            json: plain.to_string(),
            typed: typed.into(),
        }))))
    }

    /// The Rust value, if this holds a `T`.
    pub fn as_custom<T: BlackboardType>(&self) -> Option<&T> {
        let Self::Custom(Custom(stored)) = self else { return None };
        if stored.name != T::NAME {
            return None;
        }
        if let Some(typed) = stored.typed.get() {
            return typed.downcast_ref();
        }
        let decoded: T = serde_json::from_str(&stored.json).ok()?;
        stored.typed.get_or_init(|| Box::new(decoded)).downcast_ref()
    }
}
