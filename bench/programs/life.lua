local px = {}
for i = 1, 256 * 256 do px[i] = 0 end
local function alive(x, y, half) return px[(y + 128) % 128 * 256 + (x + 128) % 128 + half + 1] end
local seed = 1
for i = 0, 128 * 128 - 1 do
  seed = seed * 16807 % 2147483647
  if seed % 3 == 0 then px[i // 128 * 256 + i % 128 + 1] = 1 end
end
local total = 0
for turn = 0, 99 do
  local half = turn % 2 * 128
  for y = 0, 127 do for x = 0, 127 do
    local n = 0
    for d = -1, 1 do n = n + alive(x - 1, y + d, half) + alive(x, y + d, half) + alive(x + 1, y + d, half) end
    local next = 0
    if n == 3 or n == 4 and alive(x, y, half) == 1 then next = 1 end
    px[y * 256 + x + 129 - half] = next
    total = total + next
  end end
end
print(total)
