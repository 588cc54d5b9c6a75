//! What all results have in common.

/// For a type with the field `judgement`, whose claim is of this kind, and the method `json`.
macro_rules! wraps_judgement {
    ($result:ty, $kind:ident, $facts:ty) => {
        impl $result {
            /// The kernel's verdict on the whole claim.
            #[must_use]
            pub fn verdict(&self) -> $crate::kernel::Verdict {
                self.judgement.verdict()
            }

            /// A sentence for each item of evidence that failed its check. Such items prove nothing.
            #[must_use]
            pub fn rejected(&self) -> &[String] {
                self.judgement.rejected()
            }

            pub(crate) fn facts(&self) -> &$facts {
                let $crate::kernel::Facts::$kind(facts) = self.judgement.facts() else {
                    unreachable!("a result is made only for its own kind of claim")
                };
                facts
            }
        }

        impl serde::Serialize for $result {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                self.json().serialize(serializer)
            }
        }
    };
}

pub(super) use wraps_judgement;
