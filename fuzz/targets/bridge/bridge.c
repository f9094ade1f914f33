/* The entry point in a campaign. The engine only makes inputs: its worker runs them. */
#include "targets/target.h"

#include "input/generate.h"
#include "loop/environment.h"
#include "store/config.h"

#include <stdlib.h>

static struct {
    gf_config config;
    gf_domain domain;
    gf_engine_link *link;
} bridge;

int LLVMFuzzerInitialize(int *argc, char ***argv) {
    (void)argc, (void)argv;
    const char *text = getenv(GF_ENV_CONFIG);
    gf_error error;
    bridge.link = gf_find_engine_link();
    if (!text || !bridge.link)
        gf_target_give_up("this target is for `gridfuzz fuzz` to start");
    if (!gf_built_config_parse(&bridge.config, text, &error) ||
        !gf_config_domain(&bridge.domain, &bridge.config, &error))
        gf_target_give_up(error.message);
    gf_narrow_for_engines(&bridge.domain);
    return 0;
}

const gf_domain *gf_target_domain(void) {
    return &bridge.domain;
}

gf_engine_link *gf_target_link(void) {
    return bridge.link;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    gf_hand_over_input(bridge.link, data, size);
    gf_feed_case(&bridge.link->feedback);
    if (bridge.link->compares && bridge.link->feedback.count > 0)
        gf_feed_comparisons(&bridge.link->comparisons, data, size);
    return 0;
}
