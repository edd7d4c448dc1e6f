//! What a port's main loop calls.

/// The runtime's routines for this game, by the step of a tick that calls them.
#[derive(Default)]
pub(super) struct Loop {
    pub expiry: Vec<String>,
    pub motion: Vec<String>,
    /// Each with its kind.
    pub drawing: Vec<(String, String)>,
    pub rules: Vec<String>,
    pub putting_back: Vec<String>,
    pub decoration: Vec<String>,
    /// Each rule's name in the engine, and in the port.
    pub rule_names: Vec<(&'static str, String)>,
}
