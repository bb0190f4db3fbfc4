local side, pixels = 256, {}
for i = 1, side * side do pixels[i] = 0 end
local function add(x, y, grains)
  local at = y * side + x + 1
  pixels[at] = pixels[at] + grains
end
add(128, 128, 200000)
local spills = 0
for sweep = 1, 300 do
  for y = 1, side - 2 do
    for x = 1, side - 2 do
      local grains = pixels[y * side + x + 1]
      local share = grains // 4
      if share > 0 then
        add(x, y, -4 * share)
        add(x - 1, y, share)
        add(x + 1, y, share)
        add(x, y - 1, share)
        add(x, y + 1, share)
        spills = spills + 1
      end
    end
  end
end
print(spills)
