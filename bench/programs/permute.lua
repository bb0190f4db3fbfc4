local function swapped(a, i, j)
  local b = {a[1], a[2], a[3], a[4], a[5], a[6], a[7], a[8], a[9], a[10]}
  b[i], b[j] = b[j], b[i]
  return b
end
local function score(a, from)
  if from == 10 then return a[1] * a[10] % 7 + a[5] end
  local sum = 0
  for i = from, 10 do sum = sum + score(swapped(a, from, i), from + 1) end
  return sum
end
print(score({1, 2, 3, 4, 5, 6, 7, 8, 9, 10}, 1))
