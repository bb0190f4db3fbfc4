local pairs, taken = 12, {}
for i = 1, 24 do taken[i] = false end
local function arrange(k)
  if k == 0 then return 1 end
  local found = 0
  for at = 1, 2 * pairs - k - 1 do
    if not taken[at] and not taken[at + k + 1] then
      taken[at], taken[at + k + 1] = true, true
      found = found + arrange(k - 1)
      taken[at], taken[at + k + 1] = false, false
    end
  end
  return found
end
taken[1], taken[14] = true, true
print(arrange(pairs - 1) + arrange(pairs - 1))
