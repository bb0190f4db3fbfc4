local side, level, speed = 100, {}, {}
for at = 1, side * side do level[at], speed[at] = 0.0, 0.0 end
level[30 * side + 41] = 5000.0
for tick = 1, 800 do
  for y = 1, side - 2 do
    for x = 2, side - 1 do
      local at = y * side + x
      local around = level[at - 1] + level[at + 1] + level[at - side] + level[at + side]
      speed[at] = speed[at] + (around * 0.25 - level[at]) * 0.5
    end
  end
  for at = 1, side * side do level[at] = level[at] + speed[at] end
end
local crests = 0
for at = 1, side * side do if level[at] > 1.0 then crests = crests + 1 end end
print(crests)
