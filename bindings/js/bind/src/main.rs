//! `bind MODULE FOLDER` does what `wasm-bindgen --target web` does, and makes each panic a bare trap.

use walrus::{FunctionKind, Module};

fn main() -> anyhow::Result<()> {
    let [_, module, folder] = &Vec::from_iter(std::env::args_os())[..] else {
        anyhow::bail!("give a module and a folder")
    };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    let mut output =
        bindgen.input_path(module).out_name("core").web(true)?.typescript(true).generate_output()?;
    snip_panics(output.wasm_mut());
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
