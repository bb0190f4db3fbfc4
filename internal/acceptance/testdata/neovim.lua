-- Mends, renames and formats a program, and follows a jump, with Neovim's own commands.
local function await(what, happened)
  assert(vim.wait(60000, happened), "still waiting for " .. what)
end

local function text()
  return table.concat(vim.api.nvim_buf_get_lines(0, 0, -1, true), "\n")
end

local worked, problem = pcall(function()
  vim.cmd.edit("a.parl")
  await("a message", function() return #vim.diagnostic.get(0) == 1 end)
  vim.diagnostic.jump({ count = 1 })
  assert(vim.fn.expand("<cword>") == "cuont", "the message is in the wrong place")
  vim.lsp.buf.code_action({ apply = true })
  await("the quick fix", function() return text():find("__print count;") end)
  vim.lsp.buf.rename("total")
  await("the new name", function() return not text():find("count") end)
  vim.lsp.buf.format({ timeout_ms = 60000 })
  vim.cmd.write()

  vim.cmd.edit("a.parir")
  await("a hint", function() return #vim.lsp.inlay_hint.get({ bufnr = 0 }) == 1 end)
  assert(vim.lsp.inlay_hint.get({ bufnr = 0 })[1].inlay_hint.label == "→ line 5", "the hint is wrong")
  vim.fn.cursor(2, 1)
  vim.lsp.buf.definition()
  await("the jump", function() return vim.fn.line(".") == 5 end)
end)

if not worked then
  io.stderr:write(problem, "\n")
end
vim.cmd(worked and "qall!" or "cquit")
