library_sources += files(
  'fit.c',
  'fit_birth.c',
  'fit_emitter.c',
  'fit_ledger.c',
  'fit_model.c',
  'fit_plan.c',
  'flat.c',
  'flat_material.c',
  'line.c',
  'look.c',
  'model_look.c',
  'order.c',
  'overlap.c',
  'properties.c',
  'scene.c',
  'script.c',
  'shader.c',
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

foreach source, stem : {'pskit_effect.gd': 'script_text', 'particle.gdshaderinc': 'shader_text'}
  lines = import('fs').read(source).replace('\r', '')
  lines = lines.replace('\\', '\\\\').replace('"', '\\"').replace('\n', '\\n",\n"')
  library_sources += configure_file(input: stem + '.c.in', output: stem + '.c', configuration: {'LINES': lines})
endforeach
