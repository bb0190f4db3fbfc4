local columns, rising, falling = {}, {}, {}
for i = 1, 21 do columns[i], rising[i], falling[i] = false, false, false end
local function place(row)
  if row == 11 then return 1 end
  local found = 0
  for c = 1, 11 do
    if not columns[c] and not rising[row + c] and not falling[row - c + 12] then
      columns[c] = true; rising[row + c] = true; falling[row - c + 12] = true
      found = found + place(row + 1)
      columns[c] = false; rising[row + c] = false; falling[row - c + 12] = false
    end
  end
  return found
end
local total = 0
for _ = 1, 10 do total = total + place(0) end
print(total)
