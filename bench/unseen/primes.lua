local function isPrime(n)
  local d = 3
  while d * d <= n do
    if n % d == 0 then return false end
    d = d + 2
  end
  return true
end
local function digitSum(n)
  local sum = 0
  while n > 0 do sum = sum + n % 10; n = n // 10 end
  return sum
end
local total = 0
for n = 3, 1199999, 2 do
  if isPrime(n) then total = total + digitSum(n) end
end
print(total)
