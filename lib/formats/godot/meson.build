library_sources += files(
  'fit.c',
  'fit_birth.c',
  'fit_emitter.c',
  'fit_ledger.c',
  'fit_model.c',
  'fit_plan.c',
  'flat.c',
  'flat_material.c',
  'look.c',
  'properties.c',
  'scene.c',
  'script.c',
  'sheet.c',
  'smooth.c',
  'smooth_births.c',
  'smooth_look.c',
  'smooth_motion.c',
  'smooth_plane.c',
  'smooth_trace.c',
  'team.c',
  'tree.c',
  'verify.c',
  'write.c',
)

godot_script = import('fs').read('pskit_effect.gd').replace('\r', '')
godot_script = godot_script.replace('\\', '\\\\').replace('"', '\\"').replace('\n', '\\n",\n"')
library_sources += configure_file(
  input: 'script_text.c.in',
  output: 'script_text.c',
  configuration: {'LINES': godot_script},
)
