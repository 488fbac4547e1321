"""All pages."""

from fastapi import APIRouter

from slif_services.gateway.web import account, analysis, records, search

router = APIRouter(include_in_schema=False)
for module in (search, records, analysis, account):
    router.include_router(module.router)
