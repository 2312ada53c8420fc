// Builds the assets of the weapons that players hold.
#include "import/quake3/character.h"
#include "import/quake3/tracks.h"

static const char *const weapon_shells[SHELL_COUNT] = {
    [SHELL_QUAD] = "powerups/quadWeapon", [SHELL_BATTLE_SUIT] = "powerups/battleWeapon"};

const Md3 *quake_weapon_model(QuakeImport *import, int weapon, const char *suffix) {
    if (!quake_weapon(weapon)->model_stem)
        return NULL;
    char *path = rt_format("%s%s.md3", quake_weapon(weapon)->model_stem, suffix);
    const Md3 *md3 = *suffix ? quake_art_optional_model(&import->art, path)
                             : quake_art_model(&import->art, path);
    free(path);
    return md3;
}

static void add_attachment(QuakeImport *import, QuakeModelBuilder *builder, int weapon,
                           const char *suffix, const char *shell) {
    const Md3 *md3 = quake_weapon_model(import, weapon, suffix);
    if (!md3)
        return;
    char *tag = rt_format("tag%s", suffix);
    quake_builder_add_mesh_node(builder, -1,
                                md3_tag(quake_weapon_model(import, weapon, ""), tag, 0));
    quake_builder_add_md3(builder, md3, (Md3Style){.shell = shell});
    free(tag);
}

int quake_weapon_asset(QuakeImport *import, int weapon, PowerupShell shell) {
    char *name = rt_format("weapons/%s%s.glb", quake_weapon(weapon)->name, shell_suffixes[shell]);
    int asset;
    if (!quake_find_asset(import, name, &asset)) {
        QuakeModelBuilder builder = quake_start_model(import);
        add_attachment(import, &builder, weapon, "", weapon_shells[shell]);
        add_attachment(import, &builder, weapon, "_barrel", weapon_shells[shell]);
        asset = quake_finish_model(import, name, &builder);
    }
    free(name);
    return asset;
}

int quake_flash_asset(QuakeImport *import, int weapon) {
    const Md3 *md3 = quake_weapon_model(import, weapon, "_flash");
    if (!md3)
        return NO_ITEM;
    char *path = rt_format("%s_flash.md3", quake_weapon(weapon)->model_stem);
    const int asset = quake_md3_asset(import, path, NULL);
    free(path);
    return asset;
}
