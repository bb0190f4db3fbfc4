local function larger(a, b)
  if a > b then return a end
  return b
end
local best, seed = {}, 11
for room = 1, 20001 do best[room] = 0 end
for item = 1, 1000 do
  seed = (seed * 75 + 74) % 65537
  local weight, worth = seed % 200 + 1, seed % 997
  for room = 20001, weight + 1, -1 do
    best[room] = larger(best[room], best[room - weight] + worth)
  end
end
print(best[20001])
