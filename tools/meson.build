if is_windows
  system_sources = files('common/windows/console.c', 'common/windows/process.c', 'common/windows/wildcards.c')
elif is_wasm
  system_sources = files('common/wasm/system.c')
else
  system_sources = files('common/posix/system.c')
endif

common = declare_dependency(
  link_with: static_library(
    'common',
    'common/cli.c',
    'common/finding.c',
    'common/output.c',
    'common/patch.c',
    'common/progress.c',
    system_sources,
    dependencies: inner,
  ),
  include_directories: include_directories('.'),
  dependencies: inner,
)

tool_sources = {
  'psconv': [
    'main.c',
    'options.c',
    'report.c',
    'summary.c',
  ],
  'psdump': [
    'assets.c',
    'columns.c',
    'csv.c',
    'diff.c',
    'differences.c',
    'event_text.c',
    'layout.c',
    'main.c',
    'options.c',
    'shorten.c',
    'summary.c',
    'table.c',
    'units.c',
    'value_text.c',
    'values.c',
    'width.c',
  ],
  'psedit': [
    'git_patch.c',
    'main.c',
    'options.c',
    'report.c',
    'sha1.c',
  ],
  'pslint': [
    'explain.c',
    'filter.c',
    'main.c',
    'options.c',
    'reports.c',
    'sarif.c',
    'server/actions.c',
    'server/analysis.c',
    'server/diagnostics.c',
    'server/documents.c',
    'server/editing.c',
    'server/events.c',
    'server/framing.c',
    'server/methods.c',
    'server/positions.c',
    'server/server.c',
    'server/silence.c',
    'server/uri.c',
    'summary.c',
  ],
  'psview': [
    'main.c',
    'options.c',
  ],
}

tool_files = {}
foreach name, own : tool_sources
  sources = []
  foreach source : own
    sources += files(name / source)
  endforeach
  tool_files += {name: sources}
endforeach

# web/native links them all into one module.
if is_wasm
  subdir_done()
endif

foreach name, sources : tool_files
  executable(
    name,
    sources,
    dependencies: common,
    link_args: name in ['pslint', 'psconv'] ? [] : plain_linking,
    install: true,
  )
endforeach

executable(
  'tables',
  'tables/main.c',
  'psconv/options.c',
  'psdump/options.c',
  'psedit/options.c',
  'pslint/options.c',
  'psview/options.c',
  dependencies: common,
  link_args: plain_linking,
)
