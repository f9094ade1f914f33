#include "backend.h"

#include "emulated.h"

GF_DECLARE_BACKEND(emulated);

const gf_core *emulated_backend(void) {
    static const gf_core core = {"avx512-emulated", NULL, &gf_puyo_emulated, &gf_bomberman_emulated,
                                 &gf_tsu_emulated};
    return &core;
}
