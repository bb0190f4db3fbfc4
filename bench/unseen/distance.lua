local function least(a, b) if a < b then return a end return b end
local s, t, above, row = {}, {}, {0}, {}
for i = 0, 2999 do s[i + 1], t[i + 1], above[i + 2] = i * i % 23, i * 7 % 19, i + 1 end
for i = 1, 3000 do
  row[1] = i
  for j = 1, 3000 do
    local change = above[j]
    if s[i] ~= t[j] then change = change + 1 end
    row[j + 1] = least(change, least(row[j], above[j + 1]) + 1)
  end
  above, row = row, above
end
print(above[3001])
