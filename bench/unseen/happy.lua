local function next(n)
  local sum = 0
  while n > 0 do
    local digit = n % 10
    sum = sum + digit * digit
    n = n // 10
  end
  return sum
end
local happy = 0
for start = 1, 1000000 do
  local n = start
  while n ~= 1 and n ~= 4 do n = next(n) end
  if n == 1 then happy = happy + 1 end
end
print(happy)
