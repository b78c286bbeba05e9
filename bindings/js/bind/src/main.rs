//! `bind MODULE FOLDER` does what `wasm-bindgen --target web` does, and makes each panic a bare trap.

use walrus::ir::Value;
use walrus::{ConstExpr, DataKind, FunctionKind, Module};

fn main() -> anyhow::Result<()> {
    let [_, module, folder] = &Vec::from_iter(std::env::args_os())[..] else {
        anyhow::bail!("give a module and a folder")
    };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    let mut output =
        bindgen.input_path(module).out_name("core").web(true)?.typescript(true).generate_output()?;
    snip_panics(output.wasm_mut());
    clear_locations(output.wasm_mut());
    output.emit(folder)
}

/// A panic traps all the same, and nothing would print its message. So wasm-opt may then drop the arguments of every check.
fn snip_panics(module: &mut Module) {
    let panics =
        ["::panicking::", "::slice_index_fail", "::slice_error_fail", "::unwrap_failed", "::expect_failed"];
    for function in module.funcs.iter_mut() {
        if let (Some(name), FunctionKind::Local(local)) = (&function.name, &mut function.kind)
            && name.starts_with("core")
            && panics.iter().any(|part| name.contains(part))
        {
            let mut body = local.builder_mut().func_body();
            body.instrs_mut().clear();
            body.unreachable();
        }
    }
}

/// Only panics read a `Location`: the address and the length of a source file's name, a line and a column.
fn clear_locations(module: &mut Module) {
    let constants = module.data.iter().find(|data| data.name.as_deref() == Some(".rodata"));
    let Some(data) = constants.map(|data| data.id()).map(|id| module.data.get_mut(id)) else { return };
    let DataKind::Active { offset: ConstExpr::Value(Value::I32(base)), .. } = data.kind else { return };
    let constants = data.value.clone();
    let word = |at: usize| u32::from_le_bytes(constants.as_chunks().0[at / 4]) as usize;
    for at in (0..constants.len() - 16).step_by(4) {
        let start = word(at).wrapping_sub(base as usize);
        let name = constants.get(start..).and_then(|rest| rest.get(..=word(at + 4)));
        if name.is_some_and(|name| {
            name.ends_with(b".rs\0") && name.iter().filter(|byte| !byte.is_ascii_graphic()).count() == 1
        }) {
            data.value[at..at + 16].fill(0);
            data.value[start..start + word(at + 4)].fill(0);
        }
    }
}
