#include "executors/build/python_model.h"

#include "executors/build/cache.h"
#include "executors/build/model_build.h"
#include "system/install.h"
#include "system/json.h"

static bool write_plan(gf_path *path, const gf_build *build, bool is_compiled_late,
                       gf_error *error) {
    const gf_code *code = build->code;
    json_auto_t *plan =
        json_pack("{so so so ss? so so sb sb sb}", "library",
                  gf_json_string(gf_helper_path("host-python.so").s), "model",
                  gf_json_string(gf_normal(build->file).s), "files", gf_json_list(&code->words),
                  "call", code->call, "place", gf_json_string(code->place_of_call.s), "parameters",
                  gf_json_list(&code->parameters), "ticks", code->is_called_each_tick,
                  "compiled_late", is_compiled_late, "needs_numpy", code->has_typed_grids);
    GF_AUTO(gf_text) text = {0};
    gf_json_dump(&text, plan, true);
    return gf_cache_text(path, "model.json", &text, error);
}

static void add_command(gf_list *command, const char *interpreter, const char *plan) {
    gf_list_add(command, interpreter);
    gf_list_add(command, "-B");
    gf_list_add(command, gf_data_path("runtime/model_host.py").s);
    gf_list_add(command, plan);
}

/* Only an import can tell what a module defines and needs. It leaves those in the snapshot, and
 * ends with a NUL and the names of its functions. */
static bool inspect(gf_name *functions, gf_build *build, const gf_executable *python,
                    gf_error *error) {
    enum { SECONDS = 300 };
    GF_AUTO(gf_list) command = {0};
    GF_AUTO(gf_text) output = {0};
    gf_path plan;
    if (!write_plan(&plan, build, false, error))
        return false;
    add_command(&command, python->plain.items[0], plan.s);
    bool ok = gf_run_tool(&output, (gf_launch){&command, .environment = &python->environment},
                          SECONDS, error);
    const char *last = memrchr(gf_string(&output), '\0', output.size);
    if (ok && last) {
        *functions = gf_namef("%s", last + 1);
        return true;
    }
    gf_text_copy(&build->complaints, &output);
    return ok ? gf_fail(error, "%s: ends the process when it is imported",
                        gf_relative(build->file).s)
              : false;
}

bool gf_build_python_model(gf_build *build, const char *interpreter, gf_error *error) {
    gf_code *code = build->code;
    gf_executable *python = gf_add_sole_build(code, interpreter);
    gf_name functions;
    gf_path plan;
    code->is_model = true;
    python->stack_signal = SIGABRT;
    gf_list_addf(&python->environment, "GRIDFUZZ_SNAPSHOT=%s", gf_snapshot_path(code, "/").s);
    if (!inspect(&functions, build, python, error) ||
        !write_plan(&plan, build, gf_has_word(functions.s, "warm_up"), error))
        return false;
    gf_list_free(&python->plain);
    add_command(&python->plain, interpreter, plan.s);
    return gf_finish_model(code, functions.s, error);
}
