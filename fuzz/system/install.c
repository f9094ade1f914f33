#include "system/install.h"

#include "support/version.h"

/* This may be HOME/NAME, HOME/bin/NAME, or a fuzz target in HOME/libexec/NAME. */
static gf_path under(const char *branch, const char *name) {
    gf_path home = gf_parent(gf_own_executable().s);
    if (gf_ends_with(home.s, gf_pathf("/libexec/%s", gf_program_name).s))
        home = gf_parent(gf_parent(home.s).s);
    else if (!gf_is_folder(gf_pathf("%s/%s/%s", home.s, branch, gf_program_name).s))
        home = gf_parent(home.s);
    return gf_pathf("%s/%s/%s/%s", home.s, branch, gf_program_name, name);
}

gf_path gf_helper_path(const char *name) {
    return under("libexec", name);
}

gf_path gf_data_path(const char *name) {
    return under("share", name);
}

gf_path gf_own_command(void) {
    gf_path self = gf_own_executable();
    gf_path found;
    gf_path real;
    const char *name = gf_base_name(self.s);
    if (gf_which(&found, name) && realpath(found.s, real.s) && strcmp(real.s, self.s) == 0)
        return gf_pathf("%s", name);
    gf_path relative = gf_relative(self.s);
    return strchr(relative.s, '/') ? relative : gf_pathf("./%s", relative.s);
}

gf_path gf_host_path(const char *build) {
    return gf_helper_path(gf_namef("host-%s", build).s);
}
