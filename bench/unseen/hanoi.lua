local moves, heights = 0, {23, 0, 0}
local function move(n, from, to, spare)
  if n == 0 then return 0 end
  move(n - 1, from, spare, to)
  heights[from] = heights[from] - 1
  heights[to] = heights[to] + 1
  moves = moves + 1
  return move(n - 1, spare, to, from)
end
move(23, 1, 3, 2)
print(moves + heights[3])
