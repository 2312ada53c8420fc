source_folders = include_directories('.', '../include')
maths = cc.find_library('m', required: false)
on_windows = host_machine.system() == 'windows'

# What games link.
library_sources = files(
  'base/array.c', 'base/bytes.c', 'base/names.c', 'base/report.c',
  'feel/follow.c', 'feel/input.c', 'feel/noise.c', 'feel/portable.c', 'feel/rig.c', 'feel/shake.c',
  'take/axes.c', 'take/block.c', 'take/catalog.c', 'take/chunker.c', 'take/column.c',
  'take/kinds.c', 'take/member_tables.c', 'take/members.c', 'take/props.c', 'take/record.c',
  'take/bounds.c', 'take/rig.c', 'take/rows.c', 'take/writer.c',
  'record/asset.c', 'record/cameras.c', 'record/declare.c', 'record/entities.c', 'record/queue.c',
  'record/recorder.c', 'record/rig.c', 'record/ring.c', 'record/samples.c', 'record/scribe.c',
)
library_needs = [maths, dependency('libzstd'), on_windows ? [] : dependency('threads')]
library_options = {
  'sources': [library_sources, on_windows ? 'record/platform_windows.c' : 'record/platform_posix.c'],
  'include_directories': source_folders, 'dependencies': library_needs,
  'gnu_symbol_visibility': 'hidden', 'install': true,
}
static_retake = static_library('retake', pic: true, kwargs: library_options)
shared_retake = shared_library('retake', version: '1.0.0', c_args: '-DRETAKE_BUILDING_SHARED',
                               kwargs: library_options)
# For a game that has Retake as a Meson subproject, and for the examples.
libretake = declare_dependency(include_directories: '../include', link_with: static_retake,
                               dependencies: library_needs)
meson.override_dependency('retake', libretake)

if not get_option('tool')
  subdir_done()
endif

subdir('render/glad')

# Everything that needs neither OpenGL nor FFmpeg.
core_sources = files(
  'base/color.c', 'base/embedded.c', 'base/file.c', 'base/geometry.c', 'base/json.c',
  'base/memory.c', 'base/places.c', 'base/schema.c', 'base/shell.c',
  'take/cameras.c', 'take/curve.c', 'take/sample.c', 'take/store.c', 'take/take.c',
  'model/animation.c', 'model/detail.c', 'model/glb.c', 'model/gltf_accessor.c',
  'model/gltf_figure.c', 'model/gltf_fixture.c', 'model/gltf_material.c',
  'model/gltf_pack.c', 'model/gltf_read.c', 'model/gltf_write.c', 'model/gltf_write_look.c',
  'model/gltf_write_mesh.c', 'model/image.c', 'model/loft.c', 'model/model.c',
  'model/shape.c',
  'import/convert.c', 'import/draft.c', 'import/ghost.c', 'import/gltf_scene.c', 'import/import.c',
  'import/log_keys.c', 'import/log_read.c', 'import/log_write.c',
  'import/conventions.c', 'import/dress.c', 'import/geo.c', 'import/mend.c', 'import/spool.c',
  'import/camera_file.c', 'import/camera_read.c', 'import/stand_ins.c',
  'import/acmi/acmi.c', 'import/acmi/cast.c', 'import/acmi/combat.c', 'import/acmi/paths.c',
  'import/acmi/read.c', 'import/acmi/terrain.c', 'import/acmi/unpack.c',
  'import/table/account.c', 'import/table/cells.c', 'import/table/columns.c', 'import/table/feed.c',
  'import/table/globe.c', 'import/table/groups.c', 'import/table/heading.c', 'import/table/rows.c',
  'import/table/sheet.c', 'import/table/survey.c', 'import/table/table.c', 'import/table/titles.c',
  'import/table/loggers.c', 'import/table/units.c',
  'import/stk/armature.c', 'import/stk/art.c', 'import/stk/curves.c', 'import/stk/driving.c',
  'import/stk/effects.c', 'import/stk/folders.c', 'import/stk/items.c', 'import/stk/kart.c',
  'import/stk/race.c', 'import/stk/sky.c', 'import/stk/spm.c', 'import/stk/stk.c',
  'import/stk/track.c', 'import/stk/xml.c',
  'scene/bend.c', 'scene/build.c', 'scene/effects.c', 'scene/environment.c', 'scene/figure.c',
  'scene/finish.c', 'scene/hull.c', 'scene/kit.c', 'scene/playback.c', 'scene/scene.c',
  'scene/sheet.c', 'scene/skylight.c', 'scene/solids.c', 'scene/stage.c',
  'shot/describe_page.c', 'shot/describe_schema.c', 'shot/dressing.c', 'shot/overlays.c', 'shot/events.c',
  'shot/hits.c', 'shot/lut.c', 'shot/pace.c',
  'shot/readers.c', 'shot/reels.c', 'shot/settings.c', 'shot/shot.c', 'shot/timeline.c',
  'shot/references.c', 'shot/shot_file.c', 'shot/warp.c',
  'camera/blend.c', 'camera/bullet.c', 'camera/camera.c', 'camera/clearance.c', 'camera/compose.c',
  'camera/crew.c', 'camera/driven.c', 'camera/filters.c', 'camera/fixed.c', 'camera/foci.c',
  'camera/follow.c', 'camera/game.c', 'camera/grid.c', 'camera/lock_on.c', 'camera/mark.c',
  'camera/mounted.c', 'camera/optics.c', 'camera/path.c', 'camera/points.c', 'camera/refit.c',
  'camera/remedy.c', 'camera/route.c', 'camera/shaker.c',
  'camera/shoot.c', 'camera/spell.c', 'camera/steady.c', 'camera/targets.c', 'camera/thirds.c',
  'camera/division.c', 'camera/parting.c', 'camera/split.c',
  'camera/file.c', 'camera/trail.c', 'camera/winding.c',
  'measure/channels.c', 'measure/controls.c', 'measure/jitter.c', 'measure/jumps.c',
  'measure/locks.c', 'measure/looks.c', 'measure/motion.c', 'measure/proof.c', 'measure/quantile.c',
  'measure/readings.c', 'measure/response.c', 'measure/settling.c', 'measure/spectrum.c',
  'measure/ticker.c', 'measure/tracer.c', 'measure/visibility.c',
  'director/angles.c', 'director/audition.c', 'director/course.c', 'director/cuts.c',
  'director/director.c', 'director/feats.c', 'director/highlights.c', 'director/passages.c',
  'director/reasons.c', 'director/schedule.c', 'director/sequence.c',
  'director/wishes.c',
  'review/figures.c', 'review/findings.c', 'review/limits.c', 'review/review.c',
  'review/write_csv.c', 'review/write_json.c', 'review/write_text.c',
)
core_needs = [libretake, dependency('jansson', version: '>=2.14'),
              dependency('libpng'), dependency('libturbojpeg'), dependency('expat'),
              dependency('libzip'), cc.find_library('csv'), cc.find_library('meshoptimizer')]
core = declare_dependency(include_directories: source_folders, dependencies: core_needs,
  link_with: static_library('core', core_sources, preset_files, dependencies: core_needs,
                            include_directories: source_folders))

picture_sources = files(
  'render/batches.c', 'render/context.c', 'render/develop.c', 'render/gather.c',
  'render/hiding.c', 'render/keep.c', 'render/lamps.c',
  'render/lighting.c', 'render/meshes.c', 'render/pane.c',
  'render/program.c', 'render/projection.c',
  'render/region.c', 'render/renderer.c', 'render/shadows.c', 'render/sky.c', 'render/smear.c',
  'render/stock.c', 'render/surfaces.c', 'render/sweep.c', 'render/target.c', 'render/tray.c',
  'render/wisps.c',
  'overlay/captions.c',
  'overlay/inputs.c', 'overlay/overlay.c', 'overlay/pen.c', 'overlay/readouts.c', 'overlay/tags.c',
  'film/bands.c', 'film/exposure.c', 'film/film.c', 'film/jitter.c', 'film/motion.c',
  'film/print.c', 'film/rounds.c', 'film/shutter.c', 'film/spread.c',
  'media/base64.c', 'media/codec.c', 'media/converter.c', 'media/digest.c', 'media/encoder.c',
  'media/format.c', 'media/join.c', 'media/libav.c', 'media/muxer.c', 'media/part.c',
  'media/part_file.c', 'media/pattern.c', 'media/sound.c', 'media/soundtrack.c',
  'export/fingerprint.c', 'export/mix.c', 'export/press.c', 'export/rehearsal.c',
  'export/camera_table.c', 'export/frames.c', 'export/keys.c', 'export/relay.c',
  'export/scene_file.c', 'export/sheet.c', 'export/replica.c',
  'review/filmstrips.c', 'review/page.c', 'review/page_curves.c',
)
picture_needs = [core, glad, dependency('threads'), dependency('dl'),
                 dependency('egl').partial_dependency(compile_args: true),
                 dependency('cglm').partial_dependency(compile_args: true),
                 dependency('pangocairo', include_type: 'system'),
                 dependency('libavcodec'), dependency('libavformat'), dependency('libavutil'),
                 dependency('libswscale'), dependency('libswresample'), dependency('libavfilter')]
picture = declare_dependency(dependencies: picture_needs,
  link_with: static_library('picture', picture_sources, shader_files, page_files,
                            dependencies: picture_needs))

subdir('editor')

cli_sources = files(
  'cli/arguments.c', 'cli/camera.c', 'cli/describe.c', 'cli/devices.c', 'cli/direct.c',
  'cli/dump.c', 'cli/export.c', 'cli/filming.c', 'cli/import.c',
  'cli/info.c', 'cli/interrupt.c', 'cli/join.c', 'cli/main.c', 'cli/mapping.c', 'cli/options.c',
  'cli/progress.c', 'cli/project.c', 'cli/review.c',
  'cli/verify.c',
)
