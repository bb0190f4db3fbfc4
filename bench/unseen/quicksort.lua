local a = {}
local function sort(low, high)
  if low >= high then return true end
  local sum = low + high
  local pivot, i, j = a[sum // 2], low, high
  while i <= j do
    while a[i] < pivot do i = i + 1 end
    while a[j] > pivot do j = j - 1 end
    if i <= j then a[i], a[j] = a[j], a[i]; i = i + 1; j = j - 1 end
  end
  return sort(low, j) and sort(i, high)
end
local seed, total = 7, 0
for _ = 1, 8 do
  for i = 1, 200000 do seed = seed * 48271 % 2147483647; a[i] = seed end
  sort(1, 200000)
  total = total + a[100001]
end
print(total)
