library_sources += files(
  'fit.c',
  'fit_birth.c',
  'fit_emitter.c',
  'fit_ledger.c',
  'fit_model.c',
  'fit_plan.c',
  'flat.c',
  'look.c',
  'scene.c',
  'tree.c',
  'verify.c',
  'write.c',
)
