//! How text gets in and out; `js/src/module.ts` is the other side.
//!
//! The caller asks for room for each argument and writes it there. It then calls a function, which
//! returns the length of its reply, or the complement of that length if the reply tells of a fault.

use std::cell::RefCell;

/// The text that a call is answered with.
pub(crate) type Reply = Vec<u8>;

thread_local! {
    static ARGUMENTS: RefCell<Vec<Vec<u8>>> = const { RefCell::new(Vec::new()) };
    static REPLY: RefCell<Reply> = const { RefCell::new(Vec::new()) };
}

/// Declares functions that JavaScript can call.
macro_rules! export {
    ($(
        $(#[$doc:meta])*
        fn $name:ident($($number:ident: $type:ty),* $(,)?) -> $result:ty $body:block
    )*) => {$(
        $(#[$doc])*
        #[allow(unsafe_code, reason = "the module is linked with nothing whose names could clash")]
        #[unsafe(export_name = concat!("rankfile_", stringify!($name)))]
        extern "C" fn $name($($number: $type),*) -> $result $body
    )*};
}
pub(crate) use export;

export!(
    /// Room for the next argument.
    fn argument(length: usize) -> *mut u8 {
        let mut room = vec![0; length];
        let address = room.as_mut_ptr();
        ARGUMENTS.with_borrow_mut(|arguments| arguments.push(room));
        address
    }

    /// Where the last reply is.
    fn reply() -> *const u8 {
        REPLY.with_borrow(|reply| reply.as_ptr())
    }
);

/// The arguments of one call.
pub(crate) struct Arguments<'a>(&'a mut [Vec<u8>]);

impl Arguments<'_> {
    /// JavaScript encodes every string as valid UTF-8.
    pub(crate) fn text(&self, index: usize) -> &str {
        self.0.get(index).and_then(|bytes| str::from_utf8(bytes).ok()).unwrap_or_default()
    }

    /// An argument to keep, without copying it.
    #[cfg(feature = "games")]
    pub(crate) fn take(&mut self, index: usize) -> Vec<u8> {
        self.0.get_mut(index).map(std::mem::take).unwrap_or_default()
    }
}

/// Why a call is refused.
pub(crate) struct Fault(String);

impl<E: std::fmt::Display> From<E> for Fault {
    fn from(cause: E) -> Self {
        Self(cause.to_string())
    }
}

/// Runs one call.
pub(crate) fn answer(
    work: &mut dyn FnMut(&mut Arguments<'_>, &mut Reply) -> Result<(), Fault>,
) -> i32 {
    ARGUMENTS.with_borrow_mut(|arguments| {
        REPLY.with_borrow_mut(|reply| {
            reply.clear();
            let outcome = work(&mut Arguments(arguments), reply);
            arguments.clear();
            let Err(Fault(reason)) = outcome else { return reply.len() as i32 };
            *reply = reason.into_bytes();
            !(reply.len() as i32)
        })
    })
}
