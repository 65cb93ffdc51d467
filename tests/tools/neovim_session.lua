-- Edits the open effect as a person would, and writes what Neovim saw to seen.json.
local PATIENCE = 60000

local function wait_for(what, condition)
  assert(vim.wait(PATIENCE, condition, 10), 'gave up waiting for ' .. what)
end

local function ask(method, parameters)
  local _, answer = next(assert(vim.lsp.buf_request_sync(0, method, parameters, PATIENCE)))
  return assert(answer.result, method .. ' gave nothing')
end

local function go_to(text)
  assert(vim.fn.search(text, 'w') > 0, text)
  return vim.lsp.util.make_position_params(0, 'utf-16')
end

local function lines()
  return vim.api.nvim_buf_get_lines(0, 0, -1, true)
end

local function session()
  local seen = { marked = {} }

  wait_for('findings', function() return #vim.diagnostic.get(0) > 0 end)
  for _, found in ipairs(vim.diagnostic.get(0)) do
    table.insert(seen.marked, lines()[found.lnum + 1]:sub(found.col + 1, found.end_col))
  end

  go_to('Quad')
  vim.ui.select = function(actions, _, choose) choose(actions[1], 1) end
  vim.lsp.buf.code_action()
  wait_for('the fix', function() return #vim.diagnostic.get(0) == 0 end)
  seen.fixed = table.concat(lines(), '\n') .. '\n'

  seen.hover = ask('textDocument/hover', go_to('energy-max')).contents.value
  seen.choices = vim.tbl_map(function(item) return item.label end, ask('textDocument/completion', go_to('quad')))

  local first = vim.api.nvim_get_current_buf()
  go_to('child\\.xml')
  vim.lsp.buf.definition()
  wait_for('the child', function() return vim.api.nvim_get_current_buf() ~= first end)
  seen.opened = vim.api.nvim_buf_get_name(0)

  vim.fn.writefile({ vim.json.encode(seen) }, 'seen.json')
end

local passed, problem = pcall(session)
io.stderr:write(problem or '')
vim.cmd(passed and 'qall!' or 'cquit')
