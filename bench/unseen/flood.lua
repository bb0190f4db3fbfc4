local side, steps, queue, waiting = 200, {}, {}, 0
local function visit(x, y, distance)
  if x < 0 or y < 0 or x >= side or y >= side or steps[y * side + x + 1] ~= 0 then return false end
  steps[y * side + x + 1] = distance
  waiting = waiting + 1
  queue[waiting] = y * side + x
  return true
end
local seed, total = 5, 0
for field = 1, 60 do
  for at = 1, side * side do
    seed = seed * 16807 % 2147483647
    steps[at] = 0
    if seed % 5 == 0 then steps[at] = -1 end
  end
  waiting = 0
  visit(100, 100, 1)
  local next = 1
  while next <= waiting do
    local at = queue[next]
    local x, y = at % side, at // side
    visit(x - 1, y, steps[at + 1] + 1)
    visit(x + 1, y, steps[at + 1] + 1)
    visit(x, y - 1, steps[at + 1] + 1)
    visit(x, y + 1, steps[at + 1] + 1)
    total = total + steps[at + 1]
    next = next + 1
  end
end
print(total)
